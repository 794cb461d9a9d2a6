import { type Data, type Dict, dictOf, rewriteYaml, same, toYaml } from "#edit";
import { Reporter } from "./findings/report.ts";
import { normalizePasted } from "./sources.ts";
import { type Item, isBlank } from "./syntax/item.ts";
import { parseSource, textToParse } from "./syntax/parse-source.ts";

/**
 * A tenant.yaml as plain data. It comes from the parser that the server uses, which forgives more than YAML does, so
 * that what is shown, checked and edited is what is served.
 */
export const dataOfSettings = (text: string): Dict =>
  dictOf(withoutPastedMarks(dataOfItem(parseSource("tenant.yaml", text, new Reporter()))));

/** Keeps the comments and the layout of `text`. */
export function textOfSettings(text: string, data: Data): string {
  if (same(dataOfSettings(text), dictOf(data))) return text;
  if (dictOf(data).size === 0) return "";
  return rewriteYaml(textToParse(text), data) ?? toYaml(data);
}

/** For data that is about to be written. A no-break space before a `#` would be read back as the start of a comment. */
export function withoutPastedMarks(data: Data): Data {
  if (data === null) return null;
  if (typeof data === "string") return normalizePasted(data);
  if (Array.isArray(data)) return data.map(withoutPastedMarks);
  return new Map([...dictOf(data)].map(([key, item]) => [normalizePasted(key), withoutPastedMarks(item)]));
}

function dataOfItem(item: Item | undefined): Data {
  if (!item || isBlank(item)) return null;
  if (item.map) return new Map([...item.map].map(([key, value]) => [key, dataOfItem(value)]));
  return item.list?.map(dataOfItem) ?? item.text ?? null;
}
