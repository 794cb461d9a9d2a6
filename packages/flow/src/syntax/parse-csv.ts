import { CsvError, parse } from "csv-parse/sync";
import { words } from "#findings";
import type { Report } from "../findings/report.ts";
import type { Item } from "./item.ts";
import type { Locate } from "./locator.ts";

export const DELIMITERS = [",", ";", "\t", "|"];

interface Row {
  readonly cells: readonly string[];
  readonly start: number;
  readonly raw: string;
}

/** A list with one map a row. The header is the first row with an `id` column; rows above it are a title. */
export function parseCsv(text: string, locate: Locate, report: Report): Item | undefined {
  if (/^[\s,;]*$/.test(text)) return { at: locate(0), list: [] };
  const found = findHeader(text);
  if (!found) {
    return report.add("schema/no-header", locate(0));
  }
  const [header, ...rows] = readRows(text, found.start, found.delimiter, locate, report) ?? [];
  if (!header) return undefined;

  const columns = header.cells.map(columnName);
  const headings = cellsOf(header, locate);
  const seen = new Set<string>();
  for (const [index, { at }] of headings.entries()) {
    const name = columns[index] ?? "";
    if (name && seen.has(name)) return report.add("syntax/column-twice", at, { name });
    if (name === "__proto__") return report.add("schema/reserved-name", at);
    seen.add(name);
  }

  const isData = ({ cells }: Row) => cells.some(Boolean) && cells.some((cell, i) => columnName(cell) !== columns[i]);
  const list = rows.filter(isData).map((row): Item => {
    const map = new Map<string, Item>();
    for (const [index, cell] of cellsOf(row, locate).entries()) {
      const column = columns[index];
      if (column) map.set(column, { ...cell, keyAt: headings[index]?.at });
      else if (cell.text) {
        report.add("syntax/stray-cell", cell.at, { text: cell.text, delimiter: JSON.stringify(found.delimiter) });
      }
    }
    return { at: locate(row.start, row.start + row.raw.length), map };
  });
  return { at: locate(header.start, header.start + header.raw.length), list, columns };
}

/** "Example Message" is `example_message`, and "Name.pt-BR" is `name.pt-br`. */
export const columnName = (heading: string) => heading.trim().toLowerCase().replace(/\s+/g, "_");

/** The delimiter is the one that makes `id` a cell of its own, so Excel's `sep=` line is just one more title row. */
export function findHeader(text: string): { start: number; delimiter: string } | undefined {
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter).map((cell) => columnName(cell.replaceAll('"', "")));
      if (cells.includes("id") && cells.filter(Boolean).length > 1) return { start: index, delimiter };
    }
  }
  return undefined;
}

function readRows(text: string, from: number, delimiter: string, locate: Locate, report: Report): Row[] | undefined {
  const rows: Row[] = [];
  let start = from;
  const keep = (parsed: unknown) => {
    const { record, raw } = parsed as { record: string[]; raw: string };
    rows.push({ cells: record.map((cell) => cell.trim()), start, raw });
    start += raw.length;
    return null;
  };
  try {
    const lenient = { relax_column_count: true, relax_quotes: true, ltrim: delimiter !== "\t" };
    parse(text.slice(from), { ...lenient, delimiter, record_delimiter: "\n", raw: true, on_record: keep });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return report.add("syntax/open-cell", locate(start), {}, words("part/double-the-quote"));
  }
  const merged = rows.find(({ cells }) => cells.some(ranOn));
  return merged ? report.add("syntax/open-cell", locate(merged.start)) : rows;
}

/** A forgotten closing quote ends at the next cell that opens one, and swallows the rows between. */
export const ranOn = (cell: string) => /^"[^"]*\n[^"]*[,;\t|] *"[^"\s]/.test(cell);

function cellsOf({ cells, start, raw }: Row, locate: Locate): Item[] {
  let offset = 0;
  return cells.map((text) => {
    // Inside quotes a quote is written twice.
    const written = raw.startsWith('"', offset) || raw.startsWith('"', offset + 1) ? text.replaceAll('"', '""') : text;
    const begin = Math.max(offset, raw.indexOf(written, offset));
    offset = begin + written.length + 1;
    return { at: locate(start + begin, start + begin + written.length), text };
  });
}
