import { basename } from "node:path";
import { pathAt } from "#edit";
import { type Finding, formatFinding, type Sources } from "#flow";

/** The model wrote entries and never saw the lines of the file, so a finding also names its entry. */
export function findingForModel(finding: Finding, sources: Sources): string {
  const name = finding.file.split("/").slice(2).join("/") || basename(finding.file);
  const isYaml = finding.file.startsWith("flows/") && name.endsWith(".yaml");
  const path = isYaml ? pathAt(sources[name] ?? "", finding).slice(0, 2) : [];
  const text = formatFinding(finding, sources[name]);
  return path.length > 0 ? `In ${path.join(".")}: ${text}` : text;
}
