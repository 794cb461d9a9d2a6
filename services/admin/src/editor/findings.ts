import type { Finding } from "#flow";
import type { DraftFinding } from "#protocol";

const MOST = 500;

/** Errors first, each under the name that its file has in a draft. */
export function draftFindings(findings: readonly Finding[]): DraftFinding[] {
  return findings
    .toSorted((a, b) => a.severity.localeCompare(b.severity))
    .slice(0, MOST)
    .map((finding) => ({ ...finding, file: finding.file.split("/").slice(2).join("/") || finding.file }));
}

export function firstError(findings: readonly Finding[]): string {
  const [first] = draftFindings(findings);
  return first ? `${first.file}, line ${first.line}: ${first.message}` : "";
}
