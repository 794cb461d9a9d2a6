import { decode } from "../files/decode.ts";
import { Report } from "../findings/report.ts";
import { inWords, quote, words } from "../findings/words.ts";
import { LIMITS } from "../limits.ts";
import { Columns, FAQ_COLUMNS, splitHeading } from "./columns.ts";
import { restored } from "./formula.ts";
import { readRecords } from "./read-table.ts";
import { cellOf, changedColumns, type Row, refuseErrors, type Sheet, TableError } from "./table.ts";
import { withCells, writeTable } from "./write-table.ts";

/**
 * Rows are matched by id. A column that the CSV lacks keeps its values, so a list of ids and prices updates prices.
 * With `replace`, the rows that it lacks are removed. Throws `TableError`.
 */
export function importCsv(sheet: Sheet, bytes: Buffer, replace = false) {
  if (bytes.length > LIMITS.fileBytes) throw new TableError(inWords(words("syntax/too-large")).message);
  const report = new Report();
  const text = decode("import.csv", bytes, report) ?? "";
  refuseErrors(report);
  const incoming = readRecords("import.csv", text);
  if (incoming.rows.length === 0) throw new TableError("This file has no rows under its header.");

  const known = new Set(new Columns(sheet, readRecords(sheet.file, sheet.text).headings).all.flatMap(spellings));
  const counts = { added: 0, changed: 0, removed: 0 };
  // The loader too passes over the notes in a spreadsheet of FAQs, and faq.yaml has no place for them.
  const isNote = (heading: string) => sheet.file === "faq.yaml" && !FAQ_COLUMNS.includes(splitHeading(heading).base);
  const headings = incoming.headings.filter((heading) => !isNote(heading)).map(restored);
  const written = writeTable(sheet, headings, (before, columns) => {
    const places = new Map(before.map((row, at) => [cellOf(row, "id"), at]));
    const seen = new Map<string, number>();
    const rows: Row[] = [...before];
    for (const [index, record] of incoming.rows.entries()) {
      const line = incoming.lines[index] ?? 1;
      const filled = record
        .filter(([heading]) => !isNote(heading))
        .map(([heading, cell]) => [columns.of(restored(heading)), restored(cell)] as const);
      // Empty cells first: `name` and `name.es` may be one column, and a short row leaves its last cells out.
      const cells = [
        ...headings.map((heading) => [columns.of(heading), ""] as const),
        ...filled.filter(([, cell]) => cell),
      ];
      const id = cellOf(withCells(undefined, cells), "id");
      if (!id) throw new TableError(`Line ${line}: This row has no id.`);
      if (seen.has(id)) throw new TableError(`Line ${line}: The id ${quote(id)} is also on line ${seen.get(id)}.`);
      seen.set(id, line);
      const at = places.get(id) ?? rows.length;
      const row = withCells(before[at], cells);
      if (!before[at]) counts.added++;
      else if (changedColumns(before[at], row).length > 0) counts.changed++;
      rows[at] = row;
    }
    const kept = rows.map((row) => (replace && !seen.has(cellOf(row, "id")) ? null : row));
    counts.removed = kept.filter((row) => row === null).length;
    return kept;
  });
  return {
    ...written,
    ...counts,
    ignored_columns: incoming.headings.filter(isNote),
    new_columns: written.table.columns.filter((column) => !known.has(column)),
  };

  function spellings(column: string): string[] {
    return [column, `${column}.${sheet.languages[0]?.toLowerCase()}`];
  }
}
