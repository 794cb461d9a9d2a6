import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { writeProject } from "../../../../test/support/shop.ts";
import { LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { build } from "../reply/build-files.ts";
import { firstState } from "../request/first-state.ts";
import { diskTarget } from "./disk-target.ts";

it.each([
  ["another step", { name: "copper", yaml: "{ recommend: [copper], feedback_after: 7d }" }, true],
  ["the table's own step", { name: "which", yaml: "{ say: Hello., next: soap }" }, false],
])("leaves a table's file as it is when a draft changes %s", async (_, edit, isStillUsed) => {
  const root = writeProject({ shop: tableShop() });
  const target = diskTarget(root, "shop");
  const before = await target.read();
  const reply = { edits: [{ section: "nodes", ...edit }], tests: [], remove_tests: [] };
  const { built, findings } = build({ ...firstState({ tenant: "shop", description: "Change it.", before }), reply });
  expect([findings, "troubles.csv" in built.after]).toEqual([[], isStillUsed]);
  expect(await target.write(before, built.after)).toBe(true);
  expect(readFileSync(join(root, "flows/shop/troubles.csv"), "utf8")).toBe(LEAF_TABLE);
});
