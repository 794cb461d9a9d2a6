import type { Version } from "#engine";
import { matchLanguage } from "#text";
import { diagramOf } from "./diagram.ts";
import { toSvg } from "./svg/svg.ts";
import { WORDS } from "./words.ts";

/** The map as the console shows it: with no ids, and its own words in the reader's language even if the flow lacks it. */
export function staffMap(version: Version, wanted = "", open: readonly string[] = []): string {
  const language = matchLanguage(version.flow.languages, wanted) ?? matchLanguage(Object.keys(WORDS.legend), wanted);
  return toSvg(diagramOf(version, language, open, { showsIds: false }));
}
