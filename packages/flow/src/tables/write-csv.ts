import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { escapeFormula } from "#text";
import { LIMITS } from "../limits.ts";
import { findHeader } from "../syntax/parse-csv.ts";
import type { Columns } from "./columns.ts";
import { readTable } from "./read-table.ts";
import { cellOf, type Row, type Sheet } from "./table.ts";

/** The file with these rows. Its title, its delimiter and its own headings stay. */
export function writeCsv(text: string, columns: Columns, rows: readonly Row[]): string {
  const { start, delimiter } = findHeader(text) ?? { start: 0, delimiter: "," };
  const [header = []] = parse(text.slice(start), { delimiter, to: 1, relax_quotes: true });
  const written = header.map((heading) => columns.of(heading.trim()));
  const added = columns.all.filter((column) => !written.includes(column) && rows.some((row) => row.has(column)));
  // `name` and `name.es` may both stand for one column, which must be given once.
  const order = [...written, ...added].map((column, at, all) => (column && all.indexOf(column) === at ? column : ""));
  // A spreadsheet may have saved thousands of empty columns, which every new row would repeat.
  const headings = [...header, ...added];
  const kept = order.flatMap((_, at) => (order.length <= LIMITS.namedColumns || headings[at]?.trim() ? at : []));
  const records = rows.map((row) => kept.map((at) => cellOf(row, order[at] ?? "")));
  return text.slice(0, start) + stringify([kept.map((at) => headings[at]), ...records], { delimiter });
}

/** For Excel: with the UTF-8 mark, CRLF, and no cell that it would run. Throws `TableError`. */
export function exportCsv(sheet: Sheet, delimiter: "," | ";" = ","): string {
  const { columns, rows } = readTable(sheet);
  const records = [columns, ...rows.map((row) => columns.map((column) => cellOf(row, column)))];
  const options = { delimiter, bom: true, quoted: true, record_delimiter: "windows" } as const;
  return stringify(
    records.map((cells) => cells.map(escapeFormula)),
    options,
  );
}
