import { createHash } from "node:crypto";
import { tableNameOf } from "#edit";
import { CATALOGUE_FILES, isSignTable } from "../sources.ts";

/** Those after the first three cannot be read. They are taken up all the same, so that a finding says why. */
const ENDINGS = ["xlsx", "gz", "xlsm", "xls", "xlsb", "ods", "numbers"];
const PACKED = new RegExp(
  `(?:^|/)(products|faq|catalogue)(?:\\.(csv|tsv|txt|xml|xlsx))?\\.(${ENDINGS.join("|")})$`,
  "i",
);
const PLAIN = ["products.yaml", "products.csv", "faq.yaml", "faq.csv", ...CATALOGUE_FILES];

/** Whether a file is a workbook or gzipped, and so stands for a source that is its text. */
export const isPacked = (path: string) => PACKED.test(path) || /\.xlsx$/i.test(path);

/** Gives a workbook beside flows.yaml the name of the table that it stands for. Here too, a file of text comes first. */
export const withTableWorkbooks = <Entry extends { name: string; path: string }>(entries: readonly Entry[]) =>
  entries.map((entry) => {
    const name = tableNameOf(entry.name);
    if (name === entry.name || !isSignTable(name)) return entry;
    const text = entries.find((other) => other.name === name);
    return text ? { ...entry, givesWayTo: text.path } : { ...entry, name };
  });

/**
 * Gives products.xlsx the name products.csv, and catalogue.xml.gz the name catalogue.xml. Many people keep a workbook
 * beside the CSV that they save from it, so a file of text comes first.
 */
export function withPackedFiles<Entry extends { name: string; path: string }>(entries: readonly Entry[]) {
  const rankOf = ({ name }: Entry) => ENDINGS.indexOf(PACKED.exec(name)?.[3] ?? "");
  const ranked = entries
    .filter(({ name }) => PLAIN.includes(name) || isPacked(name))
    .sort((a, b) => rankOf(a) - rankOf(b));
  return entries.map((entry) => {
    const [, kind, inner] = PACKED.exec(entry.name) ?? [];
    if (!kind) return entry;
    const first = ranked.find(({ name }) => name.startsWith(`${kind}.`));
    if (first !== entry) return { ...entry, givesWayTo: first?.path };
    return { ...entry, name: PLAIN.includes(`${kind}.${inner}`) ? `${kind}.${inner}` : `${kind}.csv` };
  });
}

/** A path that is not read, and that no other content has: products.old-1a2b3c4d.xlsx. */
export const pathAside = (path: string, content: Buffer) =>
  path.replace(/(\/[^/.]+)([^/]+)$/, `$1.old-${createHash("sha256").update(content).digest("hex").slice(0, 8)}$2`);
