import { words } from "#findings";
import { type Row, type Sheet, TableError } from "./table.ts";
import { withCells, writeTable } from "./write-table.ts";

/** `row` counts from 0 in the file as it is, and without it the row is new. Null cells remove the row. */
export interface RowEdit {
  readonly row?: number | undefined;
  readonly cells: Readonly<Record<string, string>> | null;
}

/** Throws `TableError`. */
export function editTable(sheet: Sheet, edits: readonly RowEdit[]) {
  const headings = edits.flatMap(({ cells }) => Object.keys(cells ?? {}));
  return writeTable(sheet, headings, (before, columns) => {
    const rows: (Row | null)[] = [...before];
    for (const { row, cells } of edits) {
      if (row !== undefined && row >= before.length) throw new TableError(words("part/no-such-row", { row }));
      const at = row ?? rows.length;
      const named = Object.entries(cells ?? {}).map(([heading, text]) => [columns.of(heading), text] as const);
      rows[at] = cells && withCells(rows[at] ?? undefined, named);
    }
    return rows;
  });
}
