import { Budget, findAccentRun, withinLimits } from "../budget.ts";
import { topOf } from "../findings/finding.ts";
import type { Reporter } from "../findings/report.ts";
import { LIMITS } from "../limits.ts";
import { normalize, normalizePasted } from "../sources.ts";
import type { Item } from "./item.ts";
import { locator } from "./locator.ts";
import { type CsvLayout, parseCsv } from "./parse-csv.ts";
import { parseYaml } from "./parse-yaml.ts";

/** The content of a YAML or CSV file, or undefined when a finding says why it cannot be read. `layout` is a CSV file's. */
export function parseSource(
  file: string,
  source: string,
  report: Reporter,
  budget = new Budget(),
  layout?: CsvLayout,
): Item | undefined {
  if (Buffer.byteLength(source) > LIMITS.fileBytes) return report.add("syntax/too-large", topOf(file));
  const run = budget.isLimited ? findAccentRun(source) : -1;
  if (run >= 0) return report.add("syntax/too-many-accents", locator(file, source)(run), { limit: LIMITS.accents });
  const text = textToParse(source);
  const locate = locator(file, text);
  const damaged = text.search(/[^\P{Cc}\t\n]|\uFFFD/u);
  if (damaged >= 0) return report.add("syntax/not-text", locate(damaged));
  return withinLimits(report, topOf(file), () =>
    file.endsWith(".csv") ? parseCsv(text, locate, report, budget, layout) : parseYaml(text, locate, report, budget),
  );
}

export const textToParse = (source: string) => normalizePasted(withoutFence(normalize(source)));

/** Blanks the ``` lines around a file copied from a chat or a manual, so that line numbers stay true. */
function withoutFence(text: string): string {
  const opening = /^\s*```\w*\n/.exec(text)?.[0];
  const end = text.trimEnd();
  if (!opening || !end.endsWith("\n```")) return text;
  return opening.replace(/[`\w]/g, "") + end.slice(opening.length, -3);
}
