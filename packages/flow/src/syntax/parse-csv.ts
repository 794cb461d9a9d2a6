import { CsvError, parse } from "csv-parse/sync";
import { type CsvHeader, csvOptions, DELIMITERS } from "#edit";
import { words } from "#findings";
import type { Budget } from "../budget.ts";
import type { Reporter } from "../findings/report.ts";
import { columnName } from "../headings.ts";
import { keyColumnIn, knownHeadingsIn } from "../key-headings.ts";
import { LIMITS } from "../limits.ts";
import type { Item } from "./item.ts";
import type { Locate } from "./locator.ts";
import { measureCsv, measureHeadings } from "./measure-csv.ts";
import { withoutTraces } from "./without-traces.ts";

/** How far from the end of a cell the text of the next is looked for, to underline it. */
const MOST_PADDING = 200;

interface Row {
  readonly cells: readonly string[];
  readonly start: number;
  readonly raw: string;
}

/** For a table whose rows have no `id`. */
export interface CsvLayout {
  readonly findHeader: (text: string) => CsvHeader | undefined;
  /** The name of the first column that holds anything, if its heading is empty. */
  readonly corner?: string;
}

/** A list with one map a row. Rows above the header are a title. */
export function parseCsv(
  text: string,
  locate: Locate,
  report: Reporter,
  budget: Budget,
  layout: CsvLayout = { findHeader },
): Item | undefined {
  if (/^[\s,;]*$/.test(text)) return { at: locate(0), list: [] };
  const found = layout.findHeader(text);
  if (!found) return report.add("schema/no-header", locate(0));
  measureCsv(text.slice(found.start), found.delimiter, budget);
  const [header, ...rows] = readRows(text, found.start, found.delimiter, locate, report) ?? [];
  if (!header) return undefined;

  const named = header.cells.map(columnName);
  const first = named.findIndex((name, i) => name || rows.some(({ cells }) => cells[i]));
  const columns = named.map((name, i) => name || (i === first && layout.corner) || "");
  measureHeadings(columns, budget);
  const headings = new Map(cellsOf(header, columns, locate));
  const seen = new Set<string>();
  for (const [index, { at }] of headings) {
    const name = columns[index] ?? "";
    if (name && seen.has(name)) return report.add("syntax/column-twice", at, { name });
    if (name === "__proto__") return report.add("schema/reserved-name", at);
    seen.add(name);
  }

  const data = rows.filter(({ cells }) => cells.some((cell, i) => columnName(cell) !== named[i]));
  const count = data.reduce((sum, { cells }) => sum + cells.filter((cell, i) => cell || columns[i]).length, 0);
  budget.enforce("syntax/too-many-cells", count, LIMITS.elements);
  budget.values(count);
  const list = data.map((row): Item => {
    const map = new Map<string, Item>();
    const strays: Item[] = [];
    for (const [index, cell] of cellsOf(row, columns, locate)) {
      const column = columns[index];
      if (column) map.set(column, { ...cell, keyAt: headings.get(index)?.at });
      else if (cell.text) strays.push(cell);
    }
    return { at: locate(row.start, row.start + row.raw.length), map, ...(strays.length > 0 && { strays }) };
  });
  return { at: locate(header.start, header.start + header.raw.length), list, columns };
}

export function reportStrays(row: Item, report: Reporter): void {
  for (const { at, text = "" } of row.strays ?? []) report.add("syntax/stray-cell", at, { text });
}

/** The delimiter is the one that makes `id` a cell of its own, so Excel's `sep=` line is just one more title row. */
export function findHeader(text: string): CsvHeader | undefined {
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    if (!/i"*d/i.test(line)) continue;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter).map((cell) => columnName(cell.replaceAll('"', "")));
      if (cells.includes("id") && cells.filter(Boolean).length > 1) return { start: index, delimiter };
    }
  }
  return headerWithoutId(text);
}

/** Of the first rows with a column of codes or names, the one with the most usual headings. */
function headerWithoutId(text: string): CsvHeader | undefined {
  let [header, most, rows]: [CsvHeader | undefined, number, number] = [undefined, 0, 0];
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    if (++rows > LIMITS.titleRows) break;
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter, LIMITS.namedColumns);
      const known = keyColumnIn(cells) ? knownHeadingsIn(cells) : 0;
      if (known > most) [header, most] = [{ start: index, delimiter }, known];
    }
  }
  return header;
}

function readRows(text: string, from: number, delimiter: string, locate: Locate, report: Reporter): Row[] | undefined {
  const rows: Row[] = [];
  let start = from;
  const keep = (parsed: unknown) => {
    const { record, raw } = parsed as { record: string[]; raw: string };
    const cells = record.map((cell) => cell.trim());
    if (cells.some(Boolean)) rows.push({ cells, start, raw });
    start += raw.length;
    return null;
  };
  try {
    const options = { ...csvOptions(delimiter), raw: true, on_record: keep };
    withoutTraces(() => parse(text.slice(from), options));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return report.add("syntax/open-cell", locate(start), {}, words("part/double-the-quote"));
  }
  const merged = rows.find(({ cells }) => cells.some(hasOpenQuote));
  return merged ? report.add("syntax/open-cell", locate(merged.start)) : rows;
}

/** A forgotten closing quote ends at the next cell that opens one, and swallows the rows between. */
export const hasOpenQuote = (cell: string) => /^"[^"\n]*\n[^"]*[,;\t|] *"[^"\s]/.test(cell);

/** By their index, the cells that have a column or a text. */
function cellsOf({ cells, start, raw }: Row, columns: readonly string[], locate: Locate): [number, Item][] {
  const items: [number, Item][] = [];
  let offset = 0;
  for (const [index, text] of cells.entries()) {
    // Inside quotes a quote is written twice.
    const written = raw.startsWith('"', offset) || raw.startsWith('"', offset + 1) ? text.replaceAll('"', '""') : text;
    const begin = offset + Math.max(0, raw.slice(offset, offset + written.length + MOST_PADDING).indexOf(written));
    offset = begin + written.length + 1;
    if (text || columns[index]) items.push([index, { at: locate(start + begin, start + offset - 1), text }]);
  }
  return items;
}
