import { dictOf, isDict, MAIN, namesOf, textOf } from "#edit";
import { editTable, readTable, type Sources, TableError } from "#flow";
import { UnusableReply } from "../errors.ts";
import { languagesOf } from "../request/attachments.ts";
import { readEntry } from "./read-entry.ts";

const TEXTS = ["question", "answer"];
const EXAMPLES = "example_message";

/** The FAQs' file, in the form that it has, with one of them set. An empty `yaml` removes it. */
export function setFaq(sources: Sources, id: string, yaml: string): Sources {
  const file = sources["faq.csv"] === undefined ? "faq.yaml" : "faq.csv";
  const sheet = { file, text: sources[file] ?? "", languages: languagesOf(sources[MAIN]) } as const;
  try {
    const at = readTable(sheet).rows.findIndex((row) => row.get("id") === id);
    if (at < 0 && !yaml.trim()) throw new UnusableReply(`There is no FAQ "${id}" to remove.`);
    const cells = yaml.trim() ? cellsOf(id, yaml, sheet.languages) : null;
    return { [file]: editTable(sheet, [{ row: at < 0 ? undefined : at, cells }]).text };
  } catch (error) {
    throw error instanceof TableError ? new UnusableReply(`The FAQ "${id}" cannot be set. ${error.message}`) : error;
  }
}

function cellsOf(id: string, yaml: string, languages: readonly string[]): Record<string, string> {
  const faq = dictOf(readEntry(id, yaml));
  const stray = [...faq.keys()].find((key) => !["id", ...TEXTS, EXAMPLES].includes(key));
  if (stray !== undefined) throw new UnusableReply(`The FAQ "${id}" cannot have the key "${stray}".`);
  const cells: Record<string, string> = { id };
  for (const column of TEXTS) {
    const given = faq.get(column);
    const texts = isDict(given) ? given : new Map([[languages[0], given]]);
    if (texts.size !== languages.length || languages.some((language) => !textOf(texts.get(language))))
      throw new UnusableReply(
        `The FAQ "${id}" needs its ${column} in ${languages.join(", ")}, as one quoted text each.`,
      );
    for (const language of languages) cells[`${column}.${language}`] = textOf(texts.get(language)) ?? "";
  }
  if (faq.has(EXAMPLES)) cells[EXAMPLES] = namesOf(faq.get(EXAMPLES)).join("\n");
  return cells;
}
