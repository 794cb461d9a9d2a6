import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  dropProducts,
  namedProductsOf,
  openProject,
  type Project,
  replaceProduct,
  rulesOf,
  saveProject,
  withoutSampleDescriptions,
  withoutSteps,
} from "#edit";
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

it("reads a list of products before there is a flow, and adds none", async () => {
  const csv = "Handle,Title,Published,Variant Price\ngel,Ant gel,true,5\n";
  const request = { sources: {}, upload: Buffer.from(csv).toString("base64") };
  const { body } = await admin.token("POST", "shop/draft/catalogue", request);
  expect(body).toMatchObject({ findings: [], products: [{ name: "Ant gel" }] });
  expect(Object.keys(body.files)).toEqual(["catalogue.csv"]);
});

it("tells an editor who can change the settings", async () => {
  await admin.staff("boss", ["owner"]);
  const writer = await admin.staff("writer", ["editor"]);
  expect((await writer("GET", "shop/set-up")).body.owners).toEqual(["boss"]);
});

it("says that staff get mail only with both an address and a mail server", async () => {
  const shops = { shop: SHOP, told: { ...SHOP, "tenant.yaml": "notify: { email: ana@shop.test }" } };
  const servers = [
    await startAdmin(shops, {}, { canMail: true }),
    await startAdmin(shops, { mailer: async () => ({ reached: [] }) }, { canMail: true }),
  ];
  const answers = servers.flatMap(({ token }) => ["shop", "told"].map((name) => token("GET", `${name}/set-up`)));
  expect((await Promise.all(answers)).map(({ body }) => [body.staff_mail, body.notifies])).toEqual([
    ["no_server", false],
    ["no_server", false],
    ["no_address", false],
    ["on", true],
  ]);
  await Promise.all(servers.map(({ stop }) => stop()));
});

describe("an example for a shop with products of its own", () => {
  const OWN = { "products.yaml": "- { id: mine, name: My bait }\n" };

  /** The example's flow beside the shop's one product, after `edit`, and what the check finds in it. */
  async function adapted(name: string, edit: (project: Project, samples: string[]) => Project) {
    const example: Record<string, string> = (await admin.token("GET", `shop/examples/${name}`)).body.sources;
    const files = Object.entries(example).filter(([file]) => !/^(products\.|catalogue\.|tests\/)/.test(file));
    const given = { ...Object.fromEntries(files), ...OWN };
    const before = openProject(given);
    const samples = [...namedProductsOf(before).keys()];
    const project = edit(withoutSampleDescriptions(before, samples), samples);
    const saved = Object.entries({ ...given, ...saveProject(given, before, project) });
    const sources = Object.fromEntries(saved.filter(([, text]) => text !== null));
    const { findings } = (await admin.token("POST", "shop/draft/check", { sources })).body;
    const codes = (severity: string) => findings.filter((each) => each.severity === severity).map(({ code }) => code);
    return { project, errors: codes("error"), warnings: codes("warning") };
  }

  it("gives the shop's product every rule of the one that it replaces, also those that went by tags", async () => {
    const { project, errors, warnings } = await adapted("jardin", (now, samples) =>
      dropProducts(replaceProduct(now, "dry_bait", "mine"), samples),
    );
    expect([...errors, ...warnings]).toEqual([]);
    expect([...namedProductsOf(project).keys()]).toEqual(["mine"]);
    const tested = rulesOf(project).map(({ data }) => [...(data.get("only_if") as Map<string, unknown>).keys()]);
    expect(tested).toEqual([["pets_or_children"], ["location", "edible_plants"], ["any"]]);
  });

  it.each([
    ["jardin", []],
    ["piscina", ["pump"]],
  ])("leaves %s sound when the shop sells none of its products", async (name, selectors) => {
    const { project, errors, warnings } = await adapted(name, (now, samples) =>
      dropProducts(withoutSteps(now, selectors), samples),
    );
    expect(errors).toEqual([]);
    expect(warnings).not.toContain("unreachable-node/node");
    expect(rulesOf(project)).toEqual([]);
  });
});
