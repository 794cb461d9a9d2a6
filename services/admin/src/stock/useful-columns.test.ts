import { expect, it } from "vitest";
import { usefulColumns } from "./useful-columns.ts";

it("finds the columns that sort products into kinds, and those that staff wrote", () => {
  const products = [0, 1, 2, 3].map((at) => {
    const cells = {
      vendor: `Brand ${"AB"[at % 2]}`,
      sku: `S${at}`,
      grams: `${at % 2}`,
      policy: "deny",
      option1_name: `Size ${"AB"[at % 2]}`,
      note: "x",
    };
    return { columns: new Map(Object.entries(cells).map(([column, en]) => [column, { en }])) };
  });
  expect(usefulColumns(products, ["note"])).toEqual(["vendor", "note"]);
});
