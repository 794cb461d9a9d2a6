import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { LRUCache } from "lru-cache";
import { csvOptions } from "../csv-dialect.ts";

type Records = readonly (readonly string[])[];

/** Every edit opens the project again, and a large table takes long to parse. */
const parsed = new LRUCache<string, { records?: Records }>({
  max: 50,
  maxSize: 12e6,
  sizeCalculation: (_, text) => text.length + 1,
});

/** Undefined when a quote is left open. */
export function parseRecords(text: string, delimiter: string): Records | undefined {
  try {
    const records: string[][] = parse(text, csvOptions(delimiter));
    return records.map((cells) => cells.map((cell) => cell.trim()));
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

export function readRecords(text: string, delimiter: string): Records | undefined {
  const read = parsed.get(delimiter + text) ?? { records: parseRecords(text, delimiter) };
  parsed.set(delimiter + text, read);
  return read.records;
}

export function writeRecords(records: Records, delimiter: string): string {
  const quoted = (cell: string) =>
    /[",;\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const text = records.map((cells) => `${cells.map(quoted).join(delimiter)}\n`).join("");
  parsed.set(delimiter + text, { records });
  return text;
}
