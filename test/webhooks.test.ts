import { createHmac, randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished } from "vitest";
import { WebhookEvent } from "#protocol";
import { troublesOf } from "#store";
import { buildIndex } from "#worker";
import { eventually } from "./support/eventually.ts";
import { receiver } from "./support/receiver.ts";
import { workshop } from "./support/workshop.ts";

const SECRET = `whsec_${randomBytes(24).toString("base64")}`;
const hookAt = (url: string) => `webhook: { url: "${url}/hook", secret_env: HOOK_SECRET }`;

async function listening(reply?) {
  const hook = await receiver(reply);
  onTestFinished(hook.close);
  return hook;
}

async function setUp(reply?, secrets: Record<string, string> = { HOOK_SECRET: SECRET }) {
  const hook = await listening(reply);
  const shop = await workshop({ shop: hookAt(hook.url) }, secrets);
  return { hook, shop, ana: await shop.customer() };
}

it("announces a hand-off, signed so that the Standard Webhooks library accepts it and no altered copy", async () => {
  const { hook, shop, ana } = await setUp();
  await ana.send({ text: "my dog Rufo ate it" });
  const { state } = await ana.alarm();
  shop.work();
  await eventually(() => ana.receipt(2)).toMatchObject({ state: "delivered", attempts: 1, outcome: "HTTP 200" });

  const [{ body, headers }] = hook.requests;
  expect(WebhookEvent.strict().parse(new Webhook(SECRET).verify(body, headers))).toEqual({
    format: 1,
    id: headers["webhook-id"],
    type: "handoff",
    at: shop.now().toISOString(),
    tenant: "shop",
    session_id: ana.id,
    turn: 2,
    reason: "poisoning",
    urgent: true,
    current_node: "emergency",
    flow_version: state.flow_version,
  });
  expect(() => new Webhook(SECRET).verify(body.replace("true", "false"), headers)).toThrow("signature");
});

it("signs with a plain secret as it is written", async () => {
  const { hook, shop, ana } = await setUp(undefined, { HOOK_SECRET: "ñ plain words" });
  await ana.alarm();
  shop.work();
  await eventually(() => hook.requests).toHaveLength(1);
  const [{ body, headers }] = hook.requests;
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  expect(headers["webhook-signature"]).toBe(
    `v1,${createHmac("sha256", "ñ plain words").update(signed).digest("base64")}`,
  );
});

it("tries again when it is due, with the same id and body, through a change of worker", async () => {
  const { hook, shop, ana } = await setUp((_, count) => (count < 3 ? 500 : 204));
  await ana.alarm();
  for (const [attempts, pause] of [
    [1, 1_000],
    [2, 2_000],
  ]) {
    const stop = shop.work();
    const next_at = new Date(shop.now().getTime() + pause).toISOString();
    await eventually(ana.receipt).toMatchObject({ state: "pending", attempts, outcome: "HTTP 500", next_at });
    await stop();
    shop.advance(pause);
  }
  shop.work();
  await eventually(ana.receipt).toMatchObject({ state: "delivered", attempts: 3 });
  expect(hook.requests).toHaveLength(3);
  expect(new Set(hook.requests.map(({ headers, body }) => headers["webhook-id"] + body)).size).toBe(1);
  expect(new Set(hook.requests.map(({ headers }) => headers["webhook-timestamp"])).size).toBe(3);
});

it("gives up after twelve attempts, and says so in the receipt and as an error in the log", async () => {
  const { hook, shop, ana } = await setUp(() => 503);
  await ana.alarm();
  shop.work();
  const outcomes = () => shop.logged.filter(({ msg }) => msg === "webhook");
  for (let attempt = 1; attempt <= 12; attempt++) {
    await eventually(outcomes).toHaveLength(attempt);
    shop.advance(12 * 3_600_000);
  }
  await eventually(() => shop.pending("handoff")).toEqual([]);
  expect(await ana.receipt()).toMatchObject({ state: "failed", attempts: 12 });
  expect(hook.requests).toHaveLength(12);
  expect(outcomes().at(-1)).toMatchObject({ level: 50, state: "failed", session_id: ana.id });
});

it("is sent once by two workers, and not again for a rebuilt index or a marker that comes back", async () => {
  const { hook, shop } = await setUp();
  const customers = await Promise.all(Array.from({ length: 20 }, () => shop.customer()));
  await Promise.all(customers.map(({ alarm }) => alarm()));
  shop.work();
  shop.work();
  await eventually(() => shop.pending("handoff")).toEqual([]);

  await shop.index.reset();
  expect(await buildIndex(shop, undefined, true)).toBe(21);
  for (const { id } of customers) await shop.markers.add("handoff", "shop", id, 1);
  shop.advance(60_000);
  await eventually(() => shop.pending("handoff")).toEqual([]);
  expect(customers.map(({ id }) => hook.about(id).length)).toEqual(customers.map(() => 1));
});

it("is taken over when the lease of a worker that hangs runs out", async () => {
  let release = () => {};
  const hung = new Promise((resolve) => (release = () => resolve(500)));
  const { hook, shop, ana } = await setUp((_, count) => (count === 1 ? hung : 200));
  await ana.alarm();
  const stopFirst = shop.work();
  await eventually(() => hook.requests).toHaveLength(1);
  shop.advance(21_000);
  shop.work();
  await eventually(ana.receipt).toMatchObject({ state: "delivered", attempts: 2 });
  release();
  await stopFirst();
  expect(await ana.receipt()).toMatchObject({ state: "delivered", outcome: "HTTP 200" });
});

it("follows no redirect", async () => {
  const elsewhere = await listening();
  const { shop, ana } = await setUp(() => [307, { location: elsewhere.url }]);
  await ana.alarm();
  shop.work();
  await eventually(ana.receipt).toMatchObject({ state: "pending", outcome: "HTTP 307" });
  expect(elsewhere.requests).toEqual([]);
});

it("names a missing secret, sends nothing unsigned, and delivers once it is set", async () => {
  const secrets: Record<string, string> = {};
  const { hook, shop, ana } = await setUp(undefined, secrets);
  await ana.alarm();
  shop.work();
  await eventually(() => shop.logged).toContainEqual(expect.objectContaining({ outcome: "HOOK_SECRET is not set" }));
  expect(hook.requests).toEqual([]);
  secrets.HOOK_SECRET = SECRET;
  shop.advance(1_000);
  await eventually(ana.receipt).toMatchObject({ state: "delivered" });
});

it("stops trying for a session that is erased", async () => {
  const { hook, shop, ana } = await setUp(() => 500);
  await ana.alarm();
  shop.work();
  await eventually(ana.receipt).toMatchObject({ outcome: "HTTP 500" });
  await ana.erase();
  shop.advance(60_000);
  await eventually(() => shop.pending("handoff")).toEqual([]);
  expect(hook.requests).toHaveLength(1);
  expect(await ana.receipt()).toBeNull();
});

it("announces nothing for the marker of a write that lost its race", async () => {
  const { hook, shop, ana } = await setUp();
  await shop.markers.add("handoff", "shop", ana.id, 1);
  await ana.send({ answers: { location: "outdoor" } });
  shop.work();
  await eventually(() => shop.pending("handoff")).toEqual([]);
  expect(hook.requests).toEqual([]);
});

it("does not let one tenant's endpoint that hangs hold up another's", async () => {
  const [stuck, sound] = [await listening(() => new Promise(() => {})), await listening()];
  const shop = await workshop({ stuck: hookAt(stuck.url), shop: hookAt(sound.url) }, { HOOK_SECRET: SECRET });
  for (let count = 0; count < 50; count++) await (await shop.customer("stuck")).alarm();
  shop.advance(1);
  const ana = await shop.customer();
  await ana.alarm();
  shop.work();
  await eventually(ana.receipt).toMatchObject({ state: "delivered" });
  expect(stuck.requests.length).toBeLessThan(40);
  stuck.close();
});

it("takes a 200 for delivered, though its body never ends", async () => {
  const { shop, ana } = await setUp(() => [200, {}, true]);
  await ana.alarm();
  shop.work();
  await eventually(() => ana.receipt()).toMatchObject({ state: "delivered", attempts: 1 });
});

it.each([
  [429, { "retry-after": "120" }],
  [503, { "retry-after": "Tue, 01 Jan 2030 00:02:00 GMT", date: "Tue, 01 Jan 2030 00:00:00 GMT" }],
])("waits as long as a %i asks with %j", async (status, headers) => {
  const { shop, ana } = await setUp(() => [status, headers]);
  await ana.alarm();
  shop.work();
  const next_at = new Date(shop.now().getTime() + 120_000).toISOString();
  await eventually(() => ana.receipt()).toMatchObject({ state: "pending", attempts: 1, next_at });
});

it("gives up on a 410 and says so, until a webhook is taken again", async () => {
  const { shop, ana } = await setUp((_, count) => (count === 1 ? 410 : 200));
  const troubles = async () => (await troublesOf(shop.objects, "shop").get())?.items;
  await ana.alarm();
  shop.work();
  await eventually(() => ana.receipt()).toMatchObject({ state: "failed", attempts: 1 });
  expect(await troubles()).toMatchObject([{ part: "webhook", cause: "refused", detail: "HTTP 410" }]);
  await (await shop.customer()).alarm();
  await eventually(troubles).toEqual([]);
});

it("signs with a base64 secret that lacks its prefix both as the library reads it and as it is written", async () => {
  const bare = SECRET.replace("whsec_", "");
  const { hook, shop, ana } = await setUp(undefined, { HOOK_SECRET: bare });
  await ana.alarm();
  shop.work();
  await eventually(() => hook.requests).toHaveLength(1);
  const [{ body, headers }] = hook.requests;
  for (const receiving of [new Webhook(bare), new Webhook(Buffer.from(bare), { format: "raw" })])
    expect(receiving.verify(body, headers)).toMatchObject({ session_id: ana.id });
});
