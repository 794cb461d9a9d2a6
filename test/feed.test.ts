import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { Feeds } from "../services/worker/src/feed/feeds.ts";
import { startAdmin } from "./support/admin.ts";
import { BAITS, baitShop, shopifyCsv } from "./support/exports.ts";

async function fed() {
  const feed = { answer: (response) => response.end(shopifyCsv(BAITS)), keys: [], secret: "a key" };
  const server = createServer(
    (request, response) => feed.keys.push(request.headers.authorization) && feed.answer(response),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const settings = `catalogue: { url: "http://127.0.0.1:${server.address().port}/feed", secret_env: KEY, every_minutes: 10 }`;
  const admin = await startAdmin({ shop: { ...baitShop(), "tenant.yaml": settings } });
  onTestFinished(() => server.close().closeAllConnections() ?? admin.stop());
  const get = async (path: string) => (await admin.token("GET", `shop/${path}`)).body;
  /** Two workers that have just started look at the feed, this many minutes later. */
  async function after(minutes: number, answer?: string | typeof feed.answer) {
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
  return { admin, feed, after, shelf };
}

it("fetches once when it is due, sets stock and prices, lifts no recall, and proposes the rest", async () => {
  const { admin, feed, after, shelf } = await fed();
  await admin.token("PUT", "shop/stock", { items: [{ id: "pellets", withdrawn: true }] });
  const next = [
    BAITS[0],
    { ...BAITS[1], left: 9, price: 7 },
    { ...BAITS[2], tags: "poison" },
    BAITS[4],
    BAITS[5],
    { id: "rat", price: 1 },
  ];
  expect(await after(0, shopifyCsv(next))).toMatchObject({ fault: null, proposal: { added: 1, changed: 1 } });
  expect(await shelf()).toEqual({
    pellets: "recalled",
    trap: 7,
    station: 8,
    barrier: false,
    "new-spray": 2,
    "old-box": false,
  });
  await after(9);
  expect(feed.keys).toEqual(["Bearer a key"]);

  const { files } = (await admin.token("POST", "shop/draft/catalogue", { sources: baitShop(), from_feed: true })).body;
  const base = (await admin.ports.compiled.live("shop")).id;
  await admin.token("POST", "shop/versions", { sources: { ...baitShop(), ...files }, base });
  expect([(await after(0)).proposal, (await after(2)).proposal, (await shelf()).rat]).toEqual([null, null, 1]);
});

it("changes nothing and says why for a feed that fails, until one is sound again", async () => {
  const { feed, after, shelf } = await fed();
  await after(0);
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
    [shopifyCsv(cheap.map((each) => ({ ...each, id: `${each.id}-2` }))), "shrunk"],
  ])
    expect([(await after(11, answer)).fault?.code, await shelf()]).toEqual([code, before]);
  feed.secret = "";
  expect((await after(11, shopifyCsv(cheap))).fault.code).toBe("no_secret");
  feed.secret = "a key";
  expect([(await after(11)).fault, (await shelf()).station]).toEqual([null, 1]);
});
