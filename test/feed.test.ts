import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { describe, expect, it, onTestFinished } from "vitest";
import { Feeds } from "../services/worker/src/feed/feeds.ts";
import { startAdmin } from "./support/admin.ts";
import { BAIT_FLOW, BAITS, baitShop, shopifyCsv } from "./support/exports.ts";
import { receiver } from "./support/receiver.ts";
import { workbookOf } from "./support/workbook.ts";

async function fed(files = baitShop(), moreSettings = "") {
  const feed = { answer: (response) => response.end(shopifyCsv(BAITS)), keys: [], secret: "a key" };
  const server = createServer(
    (request, response) => feed.keys.push(request.headers.authorization) && feed.answer(response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const settings = `catalogue: { url: "http://127.0.0.1:${server.address().port}/feed", secret_env: KEY, every_minutes: 10 }`;
  const admin = await startAdmin({ shop: { ...files, "tenant.yaml": `${settings}\n${moreSettings}` } });
  onTestFinished(() => server.close().closeAllConnections() ?? admin.stop());
  const get = async (path: string) => (await admin.token("GET", `shop/${path}`)).body;
  /** Two workers that have just started look at the feed, this many minutes later. */
  async function fetchAfter(minutes: number, answer?: string | typeof feed.answer) {
    if (answer !== undefined) feed.answer = typeof answer === "string" ? (response) => response.end(answer) : answer;
    admin.clock.time += minutes * 60_000;
    const workers = [1, 2].map(
      () => new Feeds({ ...admin.ports, secretOf: () => feed.secret }, new AbortController().signal),
    );
    for (const worker of workers) worker.poll();
    await Promise.all(workers.map((worker) => worker.stop()));
    return get("feed");
  }
  const shelf = async () =>
    Object.fromEntries(
      (await get("stock")).items.map(({ id, in_stock, amount, withdrawn }) => [
        id,
        withdrawn ? "recalled" : in_stock && amount,
      ]),
    );
  const shown = async (pets: boolean) => (await (await admin.customer()).send({ answers: { pets } })).state.product_ids;
  const held = async () => (await get("stock")).items.filter((item) => item.held);
  async function publish(sources: object, more = {}) {
    const { status } = await admin.token("POST", "shop/versions", {
      sources,
      base: (await get("versions")).live,
      ...more,
    });
    expect(status).toBe(200);
  }
  return { admin, feed, fetchAfter, shelf, shown, held, publish };
}

it("fetches once when it is due, sets stock and prices, lifts no recall, and proposes the rest", async () => {
  const { admin, feed, fetchAfter, shelf } = await fed();
  await admin.token("PUT", "shop/stock", { items: [{ id: "pellets", withdrawn: true }] });
  const next = [
    BAITS[0],
    { ...BAITS[1], left: 9, price: 7 },
    { ...BAITS[2], tags: "poison" },
    BAITS[4],
    BAITS[5],
    { id: "rat", price: 1 },
  ];
  expect(await fetchAfter(0, shopifyCsv(next))).toMatchObject({ fault: null, proposal: { added: 1, changed: 1 } });
  expect(await shelf()).toEqual({
    pellets: "recalled",
    trap: 7,
    station: 8,
    barrier: false,
    "new-spray": 2,
    "old-box": false,
  });
  await fetchAfter(9);
  expect(feed.keys).toEqual(["Bearer a key"]);

  const { files } = (await admin.token("POST", "shop/draft/catalogue", { sources: baitShop(), from_feed: true })).body;
  const base = (await admin.ports.compiled.live("shop")).id;
  await admin.token("POST", "shop/versions", { sources: { ...baitShop(), ...files }, base });
  expect([(await fetchAfter(0)).proposal, (await fetchAfter(2)).proposal, (await shelf()).rat]).toEqual([
    null,
    null,
    1,
  ]);
});

it("changes nothing and says why for a feed that fails, until one is sound again", async () => {
  const { feed, fetchAfter, shelf } = await fed();
  await fetchAfter(0);
  const before = await shelf();
  const cheap = BAITS.map((each) => ({ ...each, price: 1 }));
  for (const [answer, code] of [
    [(response) => response.writeHead(500).end(shopifyCsv(cheap)), "unreachable"],
    [
      (response) =>
        response.writeHead(200, { "content-length": 9000 }).write(shopifyCsv(cheap), () => response.destroy()),
      "unreachable",
    ],
    [(response) => response.writeHead(200, { "content-length": 60 * 2 ** 20 }).write("x"), "too_large"],
    ["", "unreadable"],
    [shopifyCsv([]), "unreadable"],
    ["<html>Sign in</html>", "unreadable"],
    [shopifyCsv(cheap.slice(0, 2)), "shrunk"],
    [shopifyCsv(cheap.map((each) => ({ ...each, id: `${each.id}-2` }))), "unmatched"],
  ])
    expect([(await fetchAfter(11, answer)).fault?.code, await shelf()]).toEqual([code, before]);
  feed.secret = "";
  expect((await fetchAfter(11, shopifyCsv(cheap))).fault.code).toBe("no_secret");
  feed.secret = "a key";
  expect([(await fetchAfter(11)).fault, (await shelf()).station]).toEqual([null, 1]);
});

it("leaves a feed alone for as long as its Retry-After asks", async () => {
  const { feed, fetchAfter } = await fed();
  await fetchAfter(0, (response) => response.writeHead(429, { "retry-after": "1800" }).end());
  expect([(await fetchAfter(29, shopifyCsv(BAITS))).fault.code, feed.keys.length]).toEqual(["unreachable", 1]);
  expect((await fetchAfter(2)).fault).toBeNull();
});

describe("a feed that makes a product less safe", () => {
  const station = (tags: string) => BAITS.map((each) => (each.id === "station" ? { ...each, tags } : each));
  const POISONED = shopifyCsv(station("poison"));

  it("withholds it at once, in open chats too, and apart from any recall", async () => {
    const { admin, fetchAfter, shown, held } = await fed();
    const ana = await admin.customer("shop", { answers: { pets: true } });
    await fetchAfter(0, POISONED);
    await admin.token("PUT", "shop/stock", { items: [{ id: "station", in_stock: true, withdrawn: false }] });
    expect([await shown(true), (await ana.resume()).body.state.product_ids]).toEqual([["barrier"], ["barrier"]]);
    expect(await held()).toMatchObject([{ id: "station", withdrawn: false, held: { tags: "poison" } }]);
  });

  it.each([
    ["the import", baitShop(station("poison"))],
    [
      "a rule by id",
      baitShop(
        BAITS,
        BAIT_FLOW.replace("{ where: { tags: poison },", "{ products: [station], where: { tags: poison },"),
      ),
    ],
  ])("withholds it through other publications, and until %s is live", async (_, files) => {
    const { admin, fetchAfter, shown, held, publish } = await fed();
    await fetchAfter(0, POISONED);
    await admin.token("PUT", "shop/stock", { items: [{ id: "pellets", withdrawn: true }] });
    await publish(baitShop([...BAITS, { id: "net", price: 50 }]));
    expect(await shown(false)).toEqual(["barrier"]);
    await publish(files);
    expect([await shown(false), await shown(true), await held()]).toEqual([["station"], ["barrier"], []]);
  });

  it.each([
    ["takes it out of what was declared safe", shopifyCsv(station("fumigant"))],
    ["also lacks a product that a rule names", shopifyCsv(station("poison").filter(({ id }) => id !== "trap"))],
    ["gives it a warning", shopifyCsv(BAITS).replace("Image Src", "Warnings").replace("deny,8,", "deny,8,Kills cats")],
  ])("withholds it when it %s, until the feed takes that back", async (_, text) => {
    const { fetchAfter, shown } = await fed(
      baitShop(
        BAITS,
        BAIT_FLOW.replace("{ where: { tags: harmless }", "{ products: [trap], where: { tags: harmless }"),
      ),
    );
    await fetchAfter(0, text);
    expect(await shown(true)).toEqual(["barrier"]);
    await fetchAfter(11, shopifyCsv(BAITS));
    expect(await shown(true)).toEqual(["station"]);
  });

  it("withholds one that only a trial has, and none whose change is harmless", async () => {
    const { fetchAfter, held, publish } = await fed();
    const net = { id: "net", price: 9, tags: "harmless" };
    await publish(baitShop([...BAITS, net]), { share: 50 });
    await fetchAfter(0, shopifyCsv([...station("harmless, sale"), { ...net, tags: "poison" }]));
    expect(await held()).toMatchObject([{ id: "net" }]);
  });
});

it("takes a feed that is a gzipped file or a workbook", async () => {
  const { fetchAfter, shelf } = await fed();
  const priced = (price: number) => shopifyCsv(BAITS.map((bait) => ({ ...bait, price })));
  await fetchAfter(0, (response) => response.end(gzipSync(priced(77))));
  expect((await shelf()).station).toBe(77);
  await fetchAfter(11, (response) => response.end(workbookOf(...parse(priced(88)))));
  expect((await shelf()).station).toBe(88);
});

it("names the limit that a feed passes, once unpacked", async () => {
  const { fetchAfter } = await fed();
  const packed = Buffer.concat(Array(51).fill(gzipSync(Buffer.alloc(2 ** 20, "a"))));
  const large = await fetchAfter(0, (response) => response.setHeader("content-encoding", "gzip").end(packed));
  const deep = await fetchAfter(11, `<rss>${"<b>".repeat(100)}${"</b>".repeat(100)}</rss>`);
  expect([large.fault, deep.fault]).toMatchObject([
    { code: "too_large" },
    { code: "unreadable", cause: { code: "syntax/too-deep", params: { limit: 64 } } },
  ]);
});

it("gives a sale's price only between its dates, which are in UTC unless they or the shop name a zone", async () => {
  const { fetchAfter, shelf } = await fed();
  const dates = {
    pellets: "2030-01-01T09:00-0300/2030-01-03T09:00-03:00",
    trap: "2030-01-01/2030-01-02",
    station: "this week",
    barrier: "",
  };
  const rows = BAITS.map(({ id }) => `${id}\t${id}\tin stock\t10 USD\t8 USD\t${dates[id] ?? ""}`);
  const text = ["id\ttitle\tavailability\tprice\tsale_price\tsale_price_effective_date", ...rows].join("\n");
  const pricesAfter = async (hours: number) => {
    await fetchAfter(hours * 60, text);
    const prices = await shelf();
    return Object.keys(dates).map((id) => prices[id]);
  };
  expect(await pricesAfter(11)).toEqual([10, 8, 10, 8]);
  expect(await pricesAfter(2)).toEqual([8, 8, 10, 8]);
  expect(await pricesAfter(34)).toEqual([8, 8, 10, 8]);
  expect(await pricesAfter(2)).toEqual([8, 10, 10, 8]);
  expect(await pricesAfter(12)).toEqual([10, 10, 10, 8]);
});

it("gives a one-day sale its price for that whole day in the shop's time zone", async () => {
  const { fetchAfter, shelf } = await fed(baitShop(), "timezone: America/Argentina/Buenos_Aires");
  const dates = { pellets: "2030-01-01/2030-01-01", trap: "2030-01-01T00:00:00.000Z/2030-01-01T23:59:59.999Z" };
  const rows = BAITS.map(({ id }) => `${id}\t${id}\tin stock\t10 USD\t8 USD\t${dates[id] ?? ""}`);
  const text = ["id\ttitle\tavailability\tprice\tsale_price\tsale_price_effective_date", ...rows].join("\n");
  const pricesAfter = (hours: number) => fetchAfter(hours * 60, text).then(shelf);
  expect(await pricesAfter(2.5)).toMatchObject({ pellets: 10, trap: 8 });
  expect(await pricesAfter(1)).toMatchObject({ pellets: 8, trap: 8 });
  expect(await pricesAfter(23)).toMatchObject({ pellets: 8, trap: 10 });
  expect(await pricesAfter(1)).toMatchObject({ pellets: 10, trap: 10 });
});

it("takes a table of the shop's own only once its columns are confirmed, and then as a feed too", async () => {
  const list = (price: string) =>
    `Código;Artículo;Precio;Stock;Categoría;Etiquetas\nstation;Cebadero;${price};2;Bait;harmless`;
  const { admin, fetchAfter, shelf, publish } = await fed(baitShop([BAITS[2]]));
  expect((await fetchAfter(0, list("9,50"))).fault).toMatchObject({ code: "unreadable" });

  const request = { sources: baitShop([BAITS[2]]), upload: Buffer.from(list("9,50")).toString("base64") };
  const view = async (more = {}) => (await admin.token("POST", "shop/draft/catalogue", { ...request, ...more })).body;
  const { table, files } = await view();
  expect([table.guessed, table.samples[0].amount, files]).toEqual([true, 9.5, {}]);
  await publish({ ...request.sources, ...(await view({ mapping: table.mapping })).files });
  expect((await fetchAfter(11, list("1.200"))).fault).toBeNull();
  expect(await shelf()).toEqual({ station: 1200 });
});

it("asks for no feed of a tenant that has published nothing", async () => {
  const [admin, shop] = await Promise.all([startAdmin({}), receiver()]);
  onTestFinished(() => shop.close() ?? admin.stop());
  await admin.token("POST", "/v1/admin/tenants", { name: "sur" });
  const saved = await admin.token("PATCH", "sur/settings", { catalogue: { url: `${shop.url}/feed.csv` } });
  const worker = new Feeds({ ...admin.ports, secretOf: () => undefined }, new AbortController().signal);
  worker.poll();
  await worker.stop();
  expect([saved.status, shop.requests]).toEqual([200, []]);
});
