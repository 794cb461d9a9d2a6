import { getIn, namesOf, readYaml } from "#edit";
import { type Cause, words } from "#findings";
import {
  decodeFile,
  decodeTable,
  exportCsv,
  importCsv,
  isError,
  LIMITS,
  normalize,
  Reporter,
  readTable,
  type Sources,
  TableError,
} from "#flow";
import { badInput } from "../errors.ts";
import type { Attachment } from "../state.ts";

export interface GivenFile {
  readonly name: string;
  readonly bytes: Buffer;
}

const COLUMNS = { products: ["id", "name"], faq: ["id", "question", "answer"] } as const;
const KINDS = ["faq", "products"] as const;

const isTable = (name: string) => /\.(csv|tsv|xlsx)$/i.test(name);
const formOf = (name: string) => (/\.ya?ml$/i.test(name) ? "yaml" : "csv");
const refuse = (name: string, why: string | readonly Cause[]) =>
  badInput(typeof why === "string" ? `${name}: ${why}` : [words("part/in-file", { name }), ...why]);

export const notesIn = (attachments: readonly Attachment[]) =>
  attachments.filter(({ kind }) => kind === "notes").map(({ text }) => text);

/** A table is known by its columns. A broken one is not taken for notes, which would silently drop its products. */
export function readAttachment({ name, bytes }: GivenFile): Attachment {
  const text = textIn(name, bytes);
  if (!text.trim()) throw refuse(name, "This file is empty.");
  if (!isTable(name) && formOf(name) !== "yaml") return { name, kind: "notes", text };
  try {
    const { rows } = readTable({ file: `products.${formOf(name)}`, text, languages: ["en"] });
    const columns = new Set(rows.flatMap((row) => [...row.keys()].map((column) => column.split(".")[0])));
    const kind = KINDS.find((each) => COLUMNS[each].every((column) => columns.has(column)));
    if (kind) return { name, kind, text };
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    throw refuse(name, [...error.causes, words("part/save-as-notes")]);
  }
  throw refuse(name, "A table of products needs the columns id and name. To give it as notes, save it as .txt.");
}

function textIn(name: string, bytes: Buffer): string {
  const report = new Reporter();
  if (bytes.length > LIMITS.fileBytes) throw refuse(name, [words("syntax/too-large")]);
  const decoded = isTable(name) ? decodeTable(name, bytes, LIMITS.fileBytes, report) : decodeFile(name, bytes, report);
  // DOS ends a text with Ctrl-Z.
  const text = normalize(decoded ?? "").replace(/\cZ\s*$/, "");
  const fault = report.findings.find(isError);
  if (fault) throw refuse(name, [{ code: fault.code, params: fault.params }]);
  if (text.startsWith("%PDF") || text.includes("\0")) throw refuse(name, "This is not text. Save it as plain text.");
  return text;
}

/** A given table becomes the tenant's file, or is merged into it by id. */
export function withTables(sources: Sources, attachments: readonly Attachment[]): Sources {
  const files = { ...sources };
  const languages = languagesOf(sources["flows.yaml"]);
  for (const { name, kind, text } of attachments) {
    if (kind === "source") files[name] = text;
    if (kind === "notes" || kind === "source") continue;
    const given = { file: `${kind}.${formOf(name)}`, text, languages } as const;
    const file = ([`${kind}.yaml`, `${kind}.csv`] as const).find((own) => own in files);
    try {
      const csv = Buffer.from(formOf(name) === "csv" ? text : exportCsv(given));
      const merged = file && importCsv({ file, text: files[file] ?? "", languages }, csv);
      // Nobody is there to be shown the rows that would be left out.
      if (merged?.findings[0]) throw new TableError(merged.findings[0]);
      files[file ?? given.file] = merged ? normalize(merged.text) : text;
    } catch (error) {
      throw error instanceof TableError ? refuse(name, error.causes) : error;
    }
  }
  return files;
}

export function languagesOf(flow = ""): string[] {
  const languages = namesOf(getIn(readYaml(flow)?.data, ["languages"]));
  return languages.length > 0 ? languages : ["en"];
}
