import { afterAll, beforeAll, expect, it } from "vitest";
import { type Admin, startAdmin } from "./support/admin.ts";
import { SHOP, shopWith } from "./support/shop.ts";

let admin: Admin;
beforeAll(async () => {
  admin = await startAdmin();
});
afterAll(() => admin.stop());

const draft = (revision: number, text: string) => ({ revision, base: null, changes: { "faq.yaml": text } });

it("keeps one draft for each account, and refuses a save that has not seen the last", async () => {
  const [one, other] = [await admin.staff("one", ["editor"]), await admin.staff("other", ["editor"])];
  expect((await one("PUT", "shop/draft", draft(0, "a"))).body).toEqual({ revision: 1 });
  expect((await one("PUT", "shop/draft", draft(0, "a"))).body).toEqual({ revision: 1 });
  expect((await one("PUT", "shop/draft", draft(0, "b"))).body).toMatchObject({ status: 409, code: "stale_draft" });
  expect((await one("GET", "shop/draft")).body).toEqual({ format: 1, ...draft(1, "a") });
  expect((await other("GET", "shop/draft")).body).toMatchObject({ revision: 0, changes: {} });
  expect((await one("GET", "other/draft")).status).toBe(403);
});

it("stores no file that a tenant cannot have, and gives a removed account's draft to nobody", async () => {
  const gone = await admin.staff("gone", ["editor"]);
  for (const name of ["tenant.yaml", "../other/flows.yaml"])
    expect((await gone("PUT", "shop/draft", { revision: 0, base: null, changes: { [name]: "" } })).status).toBe(422);
  await gone("PUT", "shop/draft", draft(0, "private"));
  expect((await admin.token("DELETE", "shop/accounts/gone", {})).status).toBeLessThan(300);
  expect(await admin.stored()).not.toContain("private");
});

it("merges two edits of one line by key, and asks about two edits of one key", async () => {
  const merge = async (mine: object, theirs: object, sides?: string[]) =>
    (await admin.token("POST", "shop/draft/merge", { base: SHOP, mine, theirs, languages: ["en"], sides })).body;
  const mine = shopWith("products.yaml", "name: Gel", "name: Mine");
  expect(await merge(mine, shopWith("products.yaml", "gel-usage", "theirs"))).toEqual({
    conflicts: [],
    sources: shopWith("products.yaml", "gel-usage", "theirs", mine),
  });
  const theirs = shopWith("products.yaml", "name: Gel", "name: Theirs");
  expect((await merge(mine, theirs)).conflicts).toMatchObject([{ file: "products.yaml", path: ["sugar_gel", "name"] }]);
  expect((await merge(mine, theirs, ["mine"])).sources).toEqual(mine);
});

it("says what a golden test gives now, or the question at which it stops", async () => {
  const test = "- { name: In, turns: [{ answers: { location: indoor }, expect: { product_ids: [sugar_gel] } }] }\n";
  const outdated = async (sources: object) =>
    (await admin.token("POST", "shop/draft/outdated", { sources: { ...sources, "tests/a.yaml": test } })).body.items;
  expect(await outdated(SHOP)).toEqual([]);
  expect(await outdated(shopWith("flows.yaml", "to: gel,", "to: bait,"))).toMatchObject([
    { name: "In", changes: [{ before: { product_ids: ["sugar_gel"] }, after: { product_ids: ["dry_bait"] } }] },
  ]);
  expect(await outdated(shopWith("flows.yaml", "to: gel,", "to: pets,"))).toMatchObject([{ asks: "pets" }]);
});

it("offers as examples only the tenants that say they are", async () => {
  const { examples } = (await admin.token("GET", "shop/set-up")).body;
  expect(examples.map(({ name }) => name)).toContain("router");
  expect((await admin.token("GET", "shop/examples/router")).body.sources["flows.yaml"]).toContain("format: 1");
  expect((await admin.token("GET", "shop/examples/jardin")).body.sources).toHaveProperty(["species.csv"]);

  const own = await startAdmin({ shop: SHOP }, { examples: admin.root });
  expect((await own.token("GET", "shop/set-up")).body.examples).toEqual([]);
  expect((await own.token("GET", "shop/examples/other")).status).toBe(404);
  await own.stop();
});
