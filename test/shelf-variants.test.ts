import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { audit } from "#release";
import { Feeds } from "../services/worker/src/feed/feeds.ts";
import { startAdmin } from "./support/admin.ts";
import { customer } from "./support/customer.ts";
import { BAITS, baitShop, shopifyCsv } from "./support/exports.ts";
import { PACK_CSV, PACK_FLOW, PACK_PRODUCTS, PACK_SHOP } from "./support/pack-shop.ts";
import { runSenda } from "./support/serve.ts";
import { writeProject } from "./support/shop.ts";
import { shopifyShop, wooShop } from "./support/shop-platforms.ts";

const HOUR = 3_600_000;

async function shop(files: Record<string, string> = PACK_SHOP, settings = "") {
  const admin = await startAdmin({ shop: { ...files, ...(settings && { "tenant.yaml": settings }) } });
  onTestFinished(() => admin.stop());
  const get = async (path: string) => (await admin.token("GET", `shop/${path}`)).body;
  return {
    admin,
    get,
    set: async (change: object) =>
      (await admin.token("PUT", "shop/stock", { items: [{ id: "shock", ...change }] })).body,
    /** Such as "1 x 5 lb at 20", for each pack on a new customer's card. */
    async packsFor(need: number) {
      const { first } = await customer(admin.url, "shop", { answers: { need } });
      const packs = first.messages.flatMap(({ products }) => products?.[0]?.packs ?? []);
      return packs.map(({ quantity, name, price }) => `${quantity} x ${name} at ${price.replace("$", "")}`);
    },
    /** The price of each variant and of each other product, or false where it is out of stock. */
    prices: async () =>
      (await get("stock")).items.flatMap((item) => (item.variants ?? [item]).map((it) => it.in_stock && it.amount)),
    stored: async () => (await admin.ports.versions.shelf("shop").get())?.items ?? [],
    async publish(catalogue: string, more = {}) {
      const body = { sources: { ...files, "catalogue.csv": catalogue }, base: (await get("versions")).live, ...more };
      expect((await admin.token("POST", "shop/versions", body)).status).toBe(200);
    },
    faults: async () => (await audit(admin.ports, admin.ports.secret, ["shop"], {})).faults,
    async fetchFeed() {
      admin.clock.time += HOUR;
      const worker = new Feeds({ ...admin.ports, secretOf: () => undefined }, new AbortController().signal);
      worker.poll();
      await worker.stop();
      return get("feed");
    },
  };
}

describe("a variant on the shelf", () => {
  it("changes the packs of the next card when it sells out or changes its price, and all of it audits", async () => {
    const { set, packsFor, stored, faults } = await shop();
    expect(await packsFor(6)).toEqual(["1 x 5 lb at 20", "1 x 1 lb at 6"]);
    expect(await set({ variants: { "1 lb": { in_stock: false }, "2 lb": { amount: 1 } } })).toEqual({
      updated: 1,
      unknown: ["shock/2 lb"],
    });
    expect(await packsFor(6)).toEqual(["2 x 5 lb at 20"]);
    await set({ variants: { S25: { amount: 39 } } });
    expect(await packsFor(6)).toEqual(["1 x 25 lb at 39"]);
    await set({ variants: { S1: { in_stock: true }, S25: { amount: 80 } } });
    expect([await stored(), await faults()]).toEqual([[], []]);
  });

  it("takes its product out of stock with the last one, and brings back only itself", async () => {
    const { set, prices, packsFor } = await shop();
    const out = { in_stock: false };
    await set({ variants: { S1: out, S5: out, S25: out } });
    expect(await packsFor(6)).toEqual([]);
    await set({ in_stock: true });
    expect(await prices()).toEqual([6, 20, 80, 15]);
    await set({ variants: { S1: out } });
    await set({ amount: 18 });
    expect(await prices()).toEqual([false, 18, 80, 15]);
    await set(out);
    await set({ variants: { S25: { in_stock: true } } });
    expect(await prices()).toEqual([false, false, 80, 15]);
  });

  it("gives way to a newer export's stock, and to its price only where that has changed", async () => {
    const { set, prices, publish } = await shop();
    await set({ variants: { S1: { in_stock: false }, S5: { amount: 18 }, S25: { amount: 70 } } });
    await publish(PACK_CSV.replace("S5,20", "S5,21"));
    expect(await prices()).toEqual([6, 21, 70, 15]);
    await publish(PACK_CSV.replace("S5,20,shopify,9", "S5,21,shopify,0"), { share: 10 });
    expect(await prices()).toEqual([6, false, 70, 15]);
  });

  it("keeps the price that was stored for its whole product", async () => {
    const { admin, set, prices } = await shop();
    await admin.ports.versions.shelf("shop").put({ revision: 1, items: [{ id: "shock", amount: 5, over: 6 }] });
    await set({ variants: { S25: { in_stock: false } } });
    expect(await prices()).toEqual([5, 20, false, 15]);
  });

  it("does not bring back, by its price, a product that staff wrote down as sold out", async () => {
    const { set, prices } = await shop({ ...PACK_SHOP, "products.yaml": "- { id: shock, in_stock: false }" });
    await set({ variants: { S5: { amount: 18 } } });
    expect(await prices()).toEqual([false, false, false, 15]);
  });
});

const onSale = (
  from: string,
  until: string,
  price = 10,
) => `ID,Type,SKU,Name,Published,Parent,Attribute 1 value(s),Regular price,Sale price,Date sale price starts,Date sale price ends
10,variable,shock,Shock,1,,"1 lb, 5 lb",,,,
11,variation,S1,Shock,1,shock,1 lb,6,,,
12,variation,S5,Shock,1,shock,5 lb,20,${price},${from} 0:00:00,${until} 23:59:59
20,simple,net,Net,1,,,15,12,${from} 0:00:00,${until} 23:59:59
`;

describe("a sale that has dates", () => {
  const SALE = { "flows.yaml": PACK_FLOW, "catalogue.csv": onSale("2030-01-01", "2030-01-01") };

  it("has its price from the moment that it is served until it ends, with no request for the shelf", async () => {
    const { admin, packsFor, faults } = await shop(SALE);
    expect(await packsFor(2)).toEqual(["1 x 5 lb at 10"]);
    const { objects } = admin.ports;
    const [read, { get }] = [[], objects];
    objects.get = (key) => read.push(key) && get(key);
    admin.clock.time += 24 * HOUR;
    expect(await packsFor(2)).toEqual(["2 x 1 lb at 6"]);
    expect([read.filter((key) => key.includes("shelf")), await faults()]).toEqual([[], []]);
  });

  it("starts by the shop's clocks, and gives way to a price that staff wrote", async () => {
    const files = { ...SALE, "products.yaml": '- { id: net, price: "14" }' };
    const { admin, prices, packsFor } = await shop(files, "timezone: America/Argentina/Buenos_Aires");
    expect([await prices(), await packsFor(5)]).toEqual([[6, 20, 14], ["1 x 5 lb at 20"]]);
    admin.clock.time += 3 * HOUR;
    expect([await prices(), await packsFor(5)]).toEqual([[6, 10, 14], ["1 x 5 lb at 10"]]);
  });

  it("ends with a price that is set later, until another sale is published", async () => {
    const { set, prices, publish } = await shop(SALE);
    await set({ variants: { S5: { amount: 20 } } });
    await set({ id: "net", amount: 15 });
    expect(await prices()).toEqual([6, 20, 15]);
    await publish(onSale("2030-01-01", "2030-01-01", 9));
    expect(await prices()).toEqual([6, 9, 15]);
  });

  it("is that of the trial for a customer who is on it", async () => {
    const { admin, publish } = await shop(SALE);
    await publish(onSale("2030-01-01", "2030-01-01", 9), { share: 50 });
    const { live, trial } = await admin.ports.compiled.current("shop");
    const priceOn = async ({ id }) =>
      (await admin.ports.compiled.current("shop", undefined, id)).shelf.items.get("shock").variants[12].amount;
    expect([await priceOn(live), await priceOn(trial)]).toEqual([10, 9]);
  });

  it("starts between two fetches of the feed that brought it", async () => {
    const site = await shopifyShop({ products: [], intercept: () => [200, onSale("2030-01-02", "2030-01-02", 9)] });
    onTestFinished(site.close);
    const { admin, fetchFeed, prices } = await shop(SALE, `catalogue: { url: "${site.url}/feed.csv" }`);
    await fetchFeed();
    expect(await prices()).toEqual([6, 20, 15]);
    admin.clock.time += 24 * HOUR;
    expect(await prices()).toEqual([6, 9, 12]);
  });

  it("is the price that the command line lists", async () => {
    const root = writeProject({ shop: { ...SALE, "catalogue.csv": onSale("2020-01-01", "2099-01-01") } });
    const { products } = JSON.parse((await runSenda(["products", "shop", "--json", "--root", root])).stdout);
    expect(products).toMatchObject([{ variants: [{ amount: 6 }, { amount: 10 }] }, { amount: 12 }]);
  });
});

describe("a feed", () => {
  it.each(["", "/products.json"])(
    "at a Shopify shop's address%s sets the variants of its uploaded export, and keeps only what differs",
    async (path) => {
      const [{ variants, ...shock }, net] = PACK_PRODUCTS;
      const changed = [{ ...variants[0], soldOut: true }, { ...variants[1], sku: undefined, price: 18 }, variants[2]];
      const site = await shopifyShop({ products: [{ ...shock, variants: changed }, net] });
      onTestFinished(site.close);
      const { fetchFeed, packsFor, stored, prices } = await shop(PACK_SHOP, `catalogue: { url: "${site.url}${path}" }`);
      expect([(await fetchFeed()).fault, await packsFor(6)]).toEqual([null, ["2 x 5 lb at 18"]]);
      site.hasPassword = true;
      expect([(await fetchFeed()).fault?.code, await prices()]).toEqual(["unreachable", [false, 18, 80, 15]]);
      Object.assign(site, { hasPassword: false, products: PACK_PRODUCTS });
      await fetchFeed();
      expect(await stored()).toEqual([]);
    },
  );

  it("at a WooCommerce shop's address drops a variant that is gone, and takes no price in another currency", async () => {
    const [shock, net] = PACK_PRODUCTS;
    const site = await wooShop({ products: [{ ...shock, variants: [{ ...shock.variants[1], price: 18 }] }, net] });
    onTestFinished(site.close);
    const files = { ...PACK_SHOP, "catalogue.csv": onSale("2020-01-01", "2020-01-01") };
    const { fetchFeed, prices } = await shop(files, `catalogue: { url: "${site.url}", currency: USD }`);
    site.currency = "EUR";
    expect([(await fetchFeed()).unpriced, await prices()]).toEqual([
      ["shock", "net"],
      [false, 20, 15],
    ]);
    site.currency = "USD";
    expect([(await fetchFeed()).unpriced, await prices()]).toEqual([[], [false, 18, 15]]);
  });

  const LINK = "https://shop.example/es/collections/all/products";
  const SIZES = ["1 lb", "5 lb", "25 lb"];
  async function fedBy(item: (handle: string, at: number) => Record<string, string>, files = PACK_SHOP) {
    const items = ["shock", "shock", "shock", "net"].map((handle, at) => ({
      ...{ id: "", item_group_id: "", title: `The ${handle}`, link: "", product_type: "" },
      ...{ price: `${[5, 18, 70, 14][at]} USD`, availability: at === 0 ? "out of stock" : "in stock" },
      ...item(handle, at),
    }));
    const text = [Object.keys(items[0]), ...items.map(Object.values)].map((row) => row.join("\t")).join("\n");
    const site = await shopifyShop({ products: [], intercept: () => [200, text] });
    onTestFinished(site.close);
    const own = await shop(files, `catalogue: { url: "${site.url}/google.tsv" }`);
    return { ...own, feed: await own.fetchFeed() };
  }

  it.each([
    ["SKU", (_, at) => ({ id: ["S1", "S5", "S25", "N1"][at] })],
    [
      "link and title",
      (handle, at) => ({
        id: `shopify_US_${handle.length}_${at}`,
        item_group_id: `shopify_US_${handle.length}`,
        title: `The ${handle} - ${SIZES[at] ?? "wide"}`,
        link: `${LINK}/${handle}?variant=${at}&utm_source=google`,
      }),
    ],
  ])("with ids of its own is matched by %s, and is not offered as an import", async (_, item) => {
    const { feed, prices } = await fedBy(item);
    expect([feed.fault, feed.proposal, await prices()]).toEqual([null, null, [false, 18, 70, 14]]);
  });

  it("is matched by the variant's id in Shopify's own ids", async () => {
    const csv = PACK_CSV.replace("Variant SKU", "Variant ID")
      .replaceAll(",S1,", ",11,")
      .replace(",S5,", ",12,")
      .replace(",S25,", ",13,")
      .replace(",N1,", ",21,");
    const ids = [11, 12, 13, 21];
    const { prices } = await fedBy((_, at) => ({ id: `shopify_US_9_${ids[at]}` }), {
      ...PACK_SHOP,
      "catalogue.csv": csv,
    });
    expect(await prices()).toEqual([false, 18, 70, 14]);
  });

  it("guesses no price for variants that it cannot tell apart, and names their product", async () => {
    const { feed, prices } = await fedBy((handle, at) => ({ id: `${at}`, link: `${LINK}/${handle}` }));
    expect([feed.unpriced, await prices()]).toEqual([["shock"], [6, 20, 80, 14]]);
  });

  it("withholds a product that it makes less safe under another id, and no other", async () => {
    const rules = `safety:
  - { where: { category: Poison }, only_if: { need: { lt: 50 } }, because: Strong. }
  - { products: [shock, net], safe: true }
nodes:`;
    const item = (_, at) => ({ id: ["S1", "S5", "S25", "N1"][at], product_type: at === 3 ? "Poison" : "Pool" });
    const { get } = await fedBy(item, { ...PACK_SHOP, "flows.yaml": PACK_FLOW.replace("nodes:", rules) });
    expect((await get("stock")).items.filter(({ held }) => held)).toMatchObject([{ id: "net" }]);
  });

  it("names the ids of both when nothing matches", async () => {
    const { feed, prices } = await fedBy((_, at) => ({ id: `900${at}` }));
    expect([feed.fault, await prices()]).toMatchObject([
      { code: "unmatched", cause: { params: { listed: "shock", fed: "9000" } } },
      [6, 20, 80, 15],
    ]);
  });
});

describe("a shop's address", () => {
  it("gives an editor an upload, from a private address only if the operator has named it", async () => {
    const [own, other] = await Promise.all([1, 2].map(() => shopifyShop({ products: PACK_PRODUCTS })));
    onTestFinished(() => own.close() ?? other.close());
    const { admin } = await shop(PACK_SHOP, `catalogue: { shop_url: "${own.url}" }`);
    const from = async (address: string) => (await admin.token("POST", "shop/draft/catalogue/fetch", { address })).body;
    const upload = Buffer.from((await from(own.url)).text).toString("base64");
    const { changes } = (await admin.token("POST", "shop/draft/catalogue", { sources: PACK_SHOP, upload })).body;
    expect(changes).toMatchObject({ added: [], removed: [] });

    own.intercept = ({ pathname }) => [302, "", { location: other.url + pathname }];
    for (const address of [other.url, other.url.replace("127.0.0.1", "localhost"), own.url])
      expect(await from(address)).toMatchObject({ status: 422, causes: [{ code: "part/shop-private" }] });
    expect(other.requests).toEqual([]);
  });

  it("replaces the catalogue file from the command line, unless the shop cannot be read whole", async () => {
    const site = await wooShop({ products: PACK_PRODUCTS });
    onTestFinished(site.close);
    const root = writeProject({ shop: { "flows.yaml": PACK_FLOW, "catalogue.txt": PACK_CSV } });
    const run = () => runSenda(["products", "shop", "--from", site.url, "--json", "--root", root]);
    const saved = () => readFileSync(join(root, "knowledge/shop/catalogue.csv"), "utf8");
    expect(JSON.parse((await run()).stdout).products).toMatchObject([{ id: "shock", amount: 6 }, { id: "N1" }]);
    const before = saved();
    site.intercept = (url) => (url.searchParams.has("type") ? [500] : undefined);
    expect([(await run()).code, saved()]).toEqual([2, before]);
  });
});

describe("a price that staff set", () => {
  it("is on the next card, is logged, and can be put back", async () => {
    const { set, get, packsFor, stored } = await shop();
    await set({ variants: { S5: { amount: 19 } } });
    await set({ variants: { S5: { amount: 18.5 } } });
    expect(await packsFor(5)).toEqual(["1 x 5 lb at 18.50"]);
    expect((await get("stock")).items[0].variants.map((it) => it.replaced_price)).toEqual([undefined, "20", undefined]);
    expect((await get("log")).items[0].detail.prices).toBe("shock/S5 → 18.5");
    await set({ variants: { S5: { amount: null } } });
    expect([await packsFor(5), await stored()]).toEqual([["1 x 5 lb at 20"], []]);
  });

  it("outlasts a feed that repeats itself, and gives way to the feed's next price", async () => {
    let feed = "";
    const site = createServer((_, response) => response.end(feed)).listen(0, "127.0.0.1");
    await once(site, "listening");
    onTestFinished(() => site.close().closeAllConnections());
    const settings = `catalogue: { url: "http://127.0.0.1:${site.address().port}/feed" }`;
    const { set, get, prices, fetchFeed } = await shop(baitShop([BAITS[0]]), settings);
    const { id, price } = BAITS[0];
    async function afterFeedOf(fed: number) {
      feed = shopifyCsv([{ ...BAITS[0], price: fed }]);
      await fetchFeed();
      return (await prices())[0];
    }
    await set({ id, amount: 77 });
    expect([await afterFeedOf(price), await afterFeedOf(50)]).toEqual([77, 50]);
    await set({ id, amount: price });
    expect(await afterFeedOf(50)).toBe(price);
    expect((await get("stock")).items[0].replaced_price).toBe("50");
    await set({ id, amount: null });
    expect((await get("stock")).items[0]).toMatchObject({ amount: 50 });
  });
});

describe("taking something off sale", () => {
  const tests = (cost: string) => ({
    "tests/a.yaml": `- { name: Five, turns: [{ answers: { need: 5 }, expect: { product_ids: [shock], ${cost} } }] }`,
  });
  async function dryRun(files: Record<string, string>) {
    const { admin, get } = await shop();
    const sources = { ...PACK_SHOP, ...files };
    const body = { sources, base: (await get("versions")).live, dry_run: true };
    const outdated = await admin.token("POST", "shop/draft/outdated", { sources });
    return { ...(await admin.token("POST", "shop/versions", body)).body, outdated: outdated.body.items };
  }

  it.each(["id,active\nshock,no\n", "id,in_stock\nshock,no\n"])(
    "by %j is held up by no golden test",
    async (products) => {
      const report = await dryRun({ ...tests("packs: { shock: 1 }"), "products.csv": products });
      expect(report).toMatchObject({ status: "dry_run", outdated: [] });
    },
  );

  it("does not excuse a test that would fail anyway", async () => {
    const report = await dryRun({ ...tests("packs: { shock: 9 }"), "products.csv": "id,active\nshock,no\n" });
    expect(report).toMatchObject({ status: "refused", outdated: [{ name: "Five" }] });
  });
});

it("asks an editor for the currency and the address that an export lacks, and lets them change neither", async () => {
  const { admin, get } = await shop(baitShop([BAITS[0]]));
  const editor = await admin.staff("editor", ["editor"]);
  const upload = Buffer.from(shopifyCsv(BAITS)).toString("base64");
  const unset = async () => (await editor("POST", "shop/draft/catalogue", { sources: {}, upload })).body.unset;
  const give = async (body: object) => (await editor("POST", "shop/catalogue/shop", body)).status;
  expect(await unset()).toEqual(["currency", "shop_url"].map((key) => ({ key, is_needed: true })));
  expect(await give({ currency: "pesos", shop_url: "https://shop.example" })).toBe(422);
  const site = await shopifyShop({ products: PACK_PRODUCTS });
  onTestFinished(() => site.close());
  expect(await give({ currency: "ars", shop_url: site.url })).toBe(200);
  expect([await unset(), await give({ currency: "USD" })]).toEqual([[], 403]);
  const { first } = await customer(admin.url, "shop", { answers: { pets: false } });
  const [card] = first.messages.flatMap(({ products }) => products ?? []);
  expect(card).toMatchObject({
    price: `$${BAITS[0].price}`,
    url: expect.stringContaining(`${site.url}/products/`),
  });
  expect((await get("log")).items[0]).toMatchObject({ action: "completeShop", by: "editor" });
  // An address that an editor gave is for links, and opens no private one to the server.
  const fetched = await editor("POST", "shop/draft/catalogue/fetch", { address: site.url });
  expect(fetched.body.causes).toMatchObject([{ code: "part/shop-private" }]);
});
