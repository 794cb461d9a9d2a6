import { expect, it } from "vitest";
import { versionOf } from "../../../../test/support/shop.ts";
import { LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { identifiedOf } from "./identified.ts";

it("keeps what a guard's table found when an emergency follows", () => {
  const { flow } = versionOf(
    tableShop(
      LEAF_TABLE,
      ["start: which", "start: person"],
      ["nodes:", "  - { when: { sticky: true }, to: which }\nnodes:"],
    ),
  );
  const aphids = { colour: "green", spots: false, sticky: true, size: 2, places: ["bud"] };
  expect(identifiedOf(flow, "en", aphids)).toMatchObject([{ status: "identified" }]);
  expect(identifiedOf(flow, "en", { ...aphids, ill: true })).toEqual(identifiedOf(flow, "en", aphids));
});
