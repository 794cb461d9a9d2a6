import type { TableView } from "#protocol";
import type { Product } from "../editing/use-products.ts";

const baseOf = (column: string) => column.replace(/\..*/, "");

/** A table as it is shown. */
export interface ShownTable extends TableView {
  /** The rows as the file has them. Those after them are of products that only the export has. */
  readonly written: TableView["rows"];
  /** The indexes of `rows`, in the order in which they are listed. */
  readonly order: readonly number[];
  /** For each row, what it is still known by when it gets a place in the file. */
  readonly keys: readonly string[];
}

export function asWritten(table: TableView): ShownTable {
  const order = [...table.rows.keys()];
  return { ...table, written: table.rows, order, keys: order.map(String) };
}

/** The table of products as customers get it: staff's own cells, over those of the export. */
export function withExport(table: TableView, products: ReadonlyMap<string, Product>): ShownTable {
  const { columns, rows: written } = table;
  const bases = columns.map(baseOf);
  const ids = new Set(written.map(([id]) => id));
  const exported = [...products.keys()].filter((id) => !ids.has(id)).map((id) => [id]);
  const rows = [...written, ...exported].map((cells) => {
    const product = products.get(cells[0] ?? "");
    const { name, price, image, category, tags = [], texts } = product ?? {};
    const inherited = new Map(Object.entries({ ...texts, name, price, image, category, tags: tags.join(", ") }));
    // A text that staff wrote in one language is not the export's in another.
    const isWritten = (base: string) => bases.some((each, at) => each === base && cells[at]);
    return bases.map((base, at) => cells[at] || (isWritten(base) ? "" : (inherited.get(base) ?? "")));
  });
  // A product stays where it is when its first cell is written, since staff may be typing in the next.
  const places = new Map([...products.keys()].map((id, at) => [id, at]));
  const firstRows = new Map(rows.map(([id], row) => [id, row] as const).toReversed());
  const placeOf = (row: number) => places.get(rows[row]?.[0] ?? "") ?? places.size;
  const order = [...rows.keys()].sort((a, b) => placeOf(a) - placeOf(b));
  const keys = rows.map(([id], row) => (firstRows.get(id) === row ? `id ${id}` : String(row)));
  return { ...table, rows, written, order, keys };
}
