import { expect, it } from "vitest";
import { goingOffSale } from "./going-off-sale.ts";

const product = (id: string, more = {}) => ({ id, name: id, active: true, in_stock: true, ...more });
const byId = (products) => new Map(products.map((each) => [each.id, each]));
const sizes = (...ids: string[]) => ({ variants: ids.map((id) => product(id)) });

it("recalls what a draft hides or removes, and marks what it sells out, unless Stock has done so", () => {
  const before = [
    ...["hidden", "removed", "sold", "kept", "recalled"].map((id) => product(id)),
    product("gel", sizes("S", "M", "L")),
  ];
  const live = before.map((each) => ({ ...each, withdrawn: each.id === "recalled" }));
  const after = [
    product("hidden", { active: false }),
    product("sold", { in_stock: false }),
    product("kept"),
    product("gel", sizes("S", "M")),
  ];
  expect(goingOffSale(live, byId(before), byId(after)).map(({ change }) => change)).toEqual([
    { id: "hidden", withdrawn: true },
    { id: "removed", withdrawn: true },
    { id: "sold", in_stock: false },
    { id: "gel", variants: { L: { in_stock: false } } },
  ]);
});
