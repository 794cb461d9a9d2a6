import { expect, it } from "vitest";
import { hasFollowUps, readsMonth } from "#engine";
import { SHOP, versionOf } from "../../../../test/support/shop.ts";
import { LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { openVersion } from "./open-version.ts";

const large = (flow: string, others = SHOP) => ({
  ...others,
  "flows.yaml": `${flow}${"# a long comment\n".repeat(5000)}`,
});

it("gives the same version when a large one is compiled in another process", async () => {
  const sources = large(SHOP["flows.yaml"]);
  expect(await openVersion(sources)).toEqual(versionOf(sources));
  expect(await openVersion(large("format: 1\n"))).toBeNull();
});

it("keeps the month and the waits of a flow that is compiled in another process", async () => {
  const timed = tableShop(LEAF_TABLE, ["{ trouble: { known: true } }", "{ month: 7 }"]);
  const { flow } = await openVersion(large(timed["flows.yaml"], timed));
  expect([readsMonth(flow), hasFollowUps(flow)]).toEqual([true, true]);
});
