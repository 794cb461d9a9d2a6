import { LIST_COLUMNS } from "#engine";
import { words } from "#findings";
import type { Imported } from "#protocol";
import { unescapeFormula } from "#text";
import { exportHeader } from "../catalogue/csv-rows.ts";
import { cellFlag } from "../catalogue/row.ts";
import { decodeTable } from "../files/decode-table.ts";
import { Reporter } from "../findings/report.ts";
import { splitHeading, standardFor } from "../headings.ts";
import { LIMITS } from "../limits.ts";
import { normalize } from "../sources.ts";
import { Columns, FAQ_COLUMNS } from "./columns.ts";
import { incomingTable } from "./incoming-table.ts";
import { idsOf, usableOf } from "./match-rows.ts";
import { readRawTable } from "./read-table.ts";
import { cellOf, changedColumns, type Row, refuseErrors, type Sheet, TableError } from "./table.ts";
import { withCells, writeTable } from "./write-table.ts";

const MOST_CELLS = 500;

type ChangedCell = Imported["cells"][number];

/** A warning that goes, or a product that comes back on sale. */
function isRisky({ column, before, after }: ChangedCell): boolean {
  const { base } = splitHeading(column);
  if ([base, standardFor(base)].includes("warnings")) return after === "";
  return [column, standardFor(column)].includes("active") && cellFlag(before) === false && cellFlag(after) !== false;
}

/**
 * Takes CSV or a workbook. Rows are matched by id. A column that the file lacks keeps its values, so a list of ids and prices updates prices.
 * With `replace`, the rows that it lacks are removed. `mapping` gives a heading its column, or with "" none. Throws `TableError`.
 */
export function importCsv(
  sheet: Sheet,
  bytes: Buffer,
  replace = false,
  mapping: Readonly<Record<string, string>> = {},
) {
  if (bytes.length > LIMITS.fileBytes) throw new TableError(words("syntax/too-large"));
  const report = new Reporter();
  const text = decodeTable("import.csv", bytes, LIMITS.fileBytes, report) ?? "";
  const format = exportHeader(normalize(text))?.format.name;
  if (format) throw new TableError(words("part/export-as-table", { format }));
  refuseErrors(report);
  const own = readRawTable(sheet.file, sheet.text).headings;
  const incoming = incomingTable(sheet, own, text, mapping);
  if (incoming.rows.length === 0) throw new TableError(words("part/no-rows"));

  const known = new Set(new Columns(sheet, own).all.flatMap(spellings));
  const bases = new Set([
    ...[...known].map((column) => splitHeading(column).base),
    ...LIST_COLUMNS,
    "in_stock",
    "amount",
  ]);
  const counts = { added: 0, changed: 0, removed: 0 };
  const cells: ChangedCell[] = [];
  // The loader too passes over the notes in a spreadsheet of FAQs, and faq.yaml has no place for them.
  const isNote = (heading: string) => sheet.file === "faq.yaml" && !FAQ_COLUMNS.includes(splitHeading(heading).base);
  const headings = incoming.headings.filter((heading) => !isNote(heading)).map(unescapeFormula);
  const written = writeTable(sheet, headings, (before, columns) => {
    const places = new Map(before.map((row, at) => [cellOf(row, "id"), at]));
    const given = incoming.rows.map((record) => {
      const filled = record
        .filter(([heading, cell]) => cell && !isNote(heading))
        .map(([heading, cell]) => [columns.of(unescapeFormula(heading)), unescapeFormula(cell)] as const);
      // Empty cells first: `name` and `name.es` may be one column, and a short row leaves its last cells out.
      return [...headings.map((heading) => [columns.of(heading), ""] as const), ...filled];
    });
    const ids = idsOf(given, before, incoming.matchBy && columns.of(incoming.matchBy));
    const usable = usableOf(incoming, given, ids, sheet.file.startsWith("products"), report);
    const rows: Row[] = [...before];
    for (const index of usable) {
      const id = ids[index] ?? "";
      const at = places.get(id) ?? rows.length;
      const row = withCells(before[at], [...(given[index] ?? []), ["id", id]]);
      for (const each of before[at] ? changedColumns(before[at], row) : [])
        cells.push({ id, column: each, before: cellOf(before[at], each), after: cellOf(row, each) });
      if (!before[at]) counts.added++;
      else if (changedColumns(before[at], row).length > 0) counts.changed++;
      rows[at] = row;
    }
    // A row that was left out is still one that the file has.
    const seen = new Set(ids);
    const kept = rows.map((row) => (replace && !seen.has(cellOf(row, "id")) ? null : row));
    counts.removed = kept.filter((row) => row === null).length;
    return kept;
  });
  return {
    ...written,
    ...counts,
    cells: cells.filter((cell) => !isRisky(cell)).slice(0, MOST_CELLS),
    risky_cells: cells.filter(isRisky),
    findings: report.findings,
    ignored_columns: incoming.headings.filter(isNote),
    unknown_headings: headings.filter((heading) => !bases.has(splitHeading(heading).base)),
    new_columns: written.table.columns.filter((column) => !known.has(column)),
  };

  function spellings(column: string): string[] {
    return [column, `${column}.${sheet.languages[0]?.toLowerCase()}`];
  }
}
