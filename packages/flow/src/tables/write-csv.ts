import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { findHeader } from "../syntax/parse-csv.ts";
import type { Columns } from "./columns.ts";
import { cellOf, type Row } from "./table.ts";

/** The file with these rows. Its title, its delimiter and its own headings stay. */
export function writeCsv(text: string, columns: Columns, rows: readonly Row[]): string {
  const { start, delimiter } = findHeader(text) ?? { start: 0, delimiter: "," };
  const [header = []] = parse(text.slice(start), { delimiter, to: 1, relax_quotes: true });
  const written = header.map((heading) => columns.of(heading.trim()));
  const added = columns.all.filter((column) => !written.includes(column) && rows.some((row) => row.has(column)));
  // `name` and `name.es` may both stand for one column, which must be given once.
  const order = [...written, ...added].map((column, at, all) => (all.indexOf(column) === at ? column : ""));
  const records = rows.map((row) => order.map((column) => cellOf(row, column)));
  return text.slice(0, start) + stringify([[...header, ...added], ...records], { delimiter });
}
