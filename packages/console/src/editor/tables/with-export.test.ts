import { expect, it } from "vitest";
import { withExport } from "./with-export.ts";

it("fills staff's empty cells from the export, and adds the products that have no row", () => {
  const columns = ["id", "name.es", "name.en", "price", "active"];
  const table = {
    text: "",
    lines: [2, 3],
    columns,
    rows: [
      ["a", "", "", "", ""],
      ["b", "Mío", "", "9", "no"],
    ],
  };
  const products = new Map(["a", "b", "c"].map((id) => [id, { id, name: id.toUpperCase(), price: "$5", tags: [] }]));
  expect(withExport(table, products).rows).toEqual([
    ["a", "A", "A", "$5", ""],
    ["b", "Mío", "", "9", "no"],
    ["c", "C", "C", "$5", ""],
  ]);
});
