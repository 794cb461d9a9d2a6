import { CsvError, parse } from "csv-parse/sync";
import { quote, type Report } from "../report.ts";
import type { Item } from "./item.ts";
import type { Locate } from "./locator.ts";

const DELIMITERS = [",", ";", "\t", "|"];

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
    const hint = "Name the columns in a row above the data, separated by commas, semicolons or tabs.";
    return report.add("schema", locate(0), 'No row has a column called "id".', hint);
  }
  const [header, ...rows] = readRows(text, found.start, found.delimiter, locate, report) ?? [];
  if (!header) return undefined;

  const columns = header.cells.map(columnName);
  const headings = cellsOf(header, locate);
  const seen = new Set<string>();
  for (const [index, { at }] of headings.entries()) {
    const name = columns[index] ?? "";
    if (name && seen.has(name)) return report.add("syntax", at, `There are two columns called ${quote(name)}.`);
    if (name === "__proto__") return report.add("schema", at, '"__proto__" cannot be a name.');
    seen.add(name);
  }

  const isData = ({ cells }: Row) => cells.some(Boolean) && cells.some((cell, i) => columnName(cell) !== columns[i]);
  const list = rows.filter(isData).map((row): Item => {
    const map = new Map<string, Item>();
    for (const [index, cell] of cellsOf(row, locate).entries()) {
      const column = columns[index];
      if (column) map.set(column, { ...cell, keyAt: headings[index]?.at });
      else if (cell.text) {
        const hint = `Name the column, or put a text that holds ${JSON.stringify(found.delimiter)} in "quotes".`;
        report.add("syntax", cell.at, `${quote(cell.text)} is under no column name.`, hint);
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
    return report.add("syntax", locate(start), "A quote in this row is not closed.", 'Inside quotes, write " as "".');
  }
  // A forgotten closing quote ends at the next cell that opens one, and swallows the rows between.
  const merged = rows.find(({ cells }) => cells.some((cell) => /^"[^"]*\n[^"]*[,;\t|] *"[^"\s]/.test(cell)));
  return merged ? report.add("syntax", locate(merged.start), "A quote in this row is not closed.") : rows;
}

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
