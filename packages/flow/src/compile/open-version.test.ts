import { expect, it } from "vitest";
import { SHOP, versionOf } from "../../../../test/support/shop.ts";
import { openVersion } from "./open-version.ts";

const large = (flow: string) => ({ ...SHOP, "flows.yaml": `${flow}${"# a long comment\n".repeat(5000)}` });

it("gives the same version when a large one is compiled in another process", async () => {
  const sources = large(SHOP["flows.yaml"]);
  expect(await openVersion(sources)).toEqual(versionOf(sources));
  expect(await openVersion(large("format: 1\n"))).toBeNull();
});
