import { expect, it, onTestFinished } from "vitest";
import { NO_SESSION } from "#store";
import { customer } from "./support/customer.ts";
import { eventually } from "./support/eventually.ts";
import { linkIn, mailbox } from "./support/mailbox.ts";
import { modelServer } from "./support/model-server.ts";
import { receiver } from "./support/receiver.ts";
import { startServer } from "./support/serve.ts";
import { SHOP, writeProject } from "./support/shop.ts";
import { workshop } from "./support/workshop.ts";

const [SECOND, MINUTE] = [1_000, 60_000];
const namedIn = ({ session_id, session_ids }) => session_ids ?? [session_id];

/** A shop with no model, so that all that is typed goes unread. Its webhook answers with `status`. */
async function outage(more = "") {
  const state = { status: 200, taken: [] };
  const hook = await receiver(({ body }) => {
    if (state.status === 200) state.taken.push(JSON.parse(body));
    return state.status;
  });
  const box = await mailbox();
  onTestFinished(() => Promise.all([hook.close(), box.close()]));
  const yaml = `webhook: { url: "${hook.url}" }\nnotify: { email: [staff@shop.test] }\n${more}`;
  const shop = await workshop({ shop: yaml, other: yaml }, { SENDA_SMTP_URL: box.url }, more ? SHOP : undefined);
  const queued = async () => (await shop.sessions.unread.all("shop")).flatMap(({ members }) => members);
  return Object.assign(state, {
    ...{ shop, hook, box },
    async write(count = 1, tenant = "shop") {
      const customers = [];
      while (customers.length < count) {
        const one = await shop.customer(tenant);
        await one.send({ text: "my toddler swallowed the bait" });
        customers.push(one);
      }
      return customers;
    },
    /** Until this many conversations, and no others, wait in the queue. */
    waiting: (count: number) =>
      eventually(async () => [(await queued()).length, (await shop.pending("unread")).length]).toEqual([count, count]),
    /** Lets time pass until every notice has been seen through. */
    drain: () =>
      eventually(async () => {
        // Not during an attempt, whose lease would lapse on a slow machine.
        if (!(await shop.sessions.ofAll("shop", "deliveries")).some(({ lease }) => lease)) shop.advance(SECOND);
        return shop.pending("unread");
      }).toEqual([]),
    /** Every key and document in the store, but for one. */
    async storedBut(skipped: string) {
      let all = "";
      for await (const key of shop.objects.list(""))
        if (key !== skipped) all += `${key} ${(await shop.objects.get(key))?.body}\n`;
      return all;
    },
  });
}

it("names every conversation of an outage of the model once, in a served shop", async () => {
  const [hook, model] = await Promise.all([receiver(), modelServer(() => ({ status: 400 }))]);
  const root = writeProject({ shop: { ...SHOP, "tenant.yaml": `webhook: { url: "${hook.url}" }` } });
  const server = await startServer({ root, env: { SENDA_MODEL: "openai:down", SENDA_MODEL_BASE_URL: model.url } });
  onTestFinished(() => server.stop().then(() => Promise.all([hook.close(), model.close()])));
  const customers = await Promise.all(Array.from({ length: 6 }, () => customer(server.url)));
  await Promise.all(customers.map(({ say }) => say("my toddler swallowed the bait")));
  const named = () => hook.requests.flatMap(({ body }) => namedIn(JSON.parse(body))).sort();
  await eventually(named).toEqual(customers.map(({ id }) => id).sort());
});

it("tells staff at once of unread words, once for a conversation and in their language", async () => {
  const { shop, taken, box, write, waiting } = await outage("language: es");
  const [ana] = await write();
  await ana.send({ text: "is anybody there?" });
  shop.work();
  await waiting(0);
  expect(taken).toMatchObject([{ type: "needs_human", reason: "unread", session_id: ana.id, turn: 1 }]);
  expect(taken[0].session_ids).toBeUndefined();
  const [mail, ...more] = box.mails;
  expect([mail.headers["content-language"], linkIn(mail), more]).toEqual([
    "es",
    `https://staff.shop.test/admin/shop/sessions/${ana.id}`,
    [],
  ]);
  expect(mail.text).toContain("my toddler swallowed the bait");
  for (const part of [mail.subject, mail.text]) expect(part).toContain("emergencia");
});

it("names each of a flood in exactly one of a few notices, across two workers and a restart", async () => {
  const { shop, taken, box, write, waiting, drain } = await outage();
  const stops = [shop.work(), shop.work()];
  const first = await write(100);
  await waiting(97);
  expect(taken.map(namedIn).map(({ length }) => length)).toEqual([1, 1, 1]);
  await Promise.all(stops.map((stop) => stop()));

  const ids = [...first, ...(await write(100))].map(({ id }) => id).sort();
  shop.advance(5 * SECOND);
  shop.work();
  shop.work();
  await drain();
  expect(taken.flatMap(namedIn).sort()).toEqual(ids);
  expect(box.mails.flatMap(({ text }) => text.match(/(?<=\/admin\/shop\/sessions\/)\S+/g)).sort()).toEqual(ids);
  expect(Math.max(taken.length, box.mails.length)).toBeLessThanOrEqual(10);
  expect(await first[50].receipts()).toMatchObject([{ state: "delivered" }, { state: "delivered" }]);
  expect(await shop.sessions.unread.all("shop")).toEqual([]);
});

it("waits longer for each notice, up to five minutes, for each tenant apart, and starts again after a quiet spell", async () => {
  const { shop, taken, write, waiting } = await outage();
  shop.work();
  await write(3);
  await waiting(0);
  const waits = [];
  for (let round = 0; round < 6; round++) {
    await write();
    await waiting(1);
    const [{ due }] = await shop.sessions.unread.all("shop");
    waits.push((due - shop.now().getTime()) / SECOND);
    expect(taken).toHaveLength(3 + round);
    shop.advance(waits[round] * SECOND);
    await waiting(0);
  }
  expect(waits).toEqual([5, 15, 45, 135, 300, 300]);

  const [elsewhere] = await write(1, "other");
  await waiting(0);
  shop.advance(11 * MINUTE);
  const [later] = await write();
  await waiting(0);
  expect(taken.slice(-2).map(({ session_id, session_ids }) => [session_id, session_ids])).toEqual([
    [elsewhere.id, undefined],
    [later.id, undefined],
  ]);
});

it("keeps a notice's id and members while the receiver is down, less one that is erased and of which nothing stays", async () => {
  const scene = await outage();
  const { shop, hook, taken, box, write, waiting, drain } = scene;
  const stop = shop.work();
  await write(3);
  await waiting(0);
  scene.status = 503;
  const gathered = await write(4);
  await waiting(4);
  shop.advance(5 * SECOND);
  await eventually(() => [hook.requests.length, box.mails.length]).toEqual([4, 4]);
  await stop();
  const refused = JSON.parse(hook.requests[3].body);

  const erased = gathered.find(({ id }) => id === refused.session_id);
  await erased.erase();
  const [late] = await write();
  scene.status = 200;
  shop.work();
  await drain();
  expect(taken.slice(3).map(namedIn)).toEqual([refused.session_ids.slice(1), [late.id]]);
  expect([taken[3].id, taken[3].session_id, box.mails.length]).toEqual([refused.id, refused.session_ids[1], 5]);
  await eventually(() => scene.storedBut(erased.key)).not.toContain(erased.id);
});

it("sends nothing for a notice whose conversations were all erased", async () => {
  const { shop, taken, write, waiting, drain, storedBut } = await outage();
  shop.work();
  await write(3);
  await waiting(0);
  const [ana] = await write();
  await waiting(1);
  await ana.erase();
  await drain();
  expect(taken).toHaveLength(3);
  await eventually(() => storedBut(ana.key)).not.toContain(ana.id);
});

it("names nobody again when a marker comes back, and drops the shared receipts once they are copied", async () => {
  const { shop, taken, box, write, drain } = await outage();
  const customers = await write(5);
  const stop = shop.work();
  await drain();
  await stop();
  const sent = [taken.length, box.mails.length];
  expect(await shop.sessions.of("shop", NO_SESSION, "deliveries").all()).not.toEqual([]);
  for (const { id } of customers) await shop.markers.add("unread", "shop", id, 1);
  shop.work();
  await drain();
  expect([taken.length, box.mails.length]).toEqual(sent);
  await eventually(() => shop.sessions.of("shop", NO_SESSION, "deliveries").all()).toEqual([]);
});

it("still tells staff when the queue is damaged", async () => {
  const { shop, taken, write, drain } = await outage();
  await shop.objects.put("tenants/shop/unread.json", Buffer.from("{ broken"));
  const [ana] = await write();
  shop.work();
  await drain();
  expect(taken.map(namedIn)).toEqual([[ana.id]]);
});

it("does not tell of the same words again after a review, but does of what else that finds", async () => {
  const { shop, taken, write, waiting } = await outage();
  shop.work();
  const customers = await write(2);
  await waiting(0);
  const finding = (kind: string) => ({ kind, severity: "medium", turn: 1, quote: "", note: "", source: "signal" });
  const unversioned = { prompt_version: null, schema_version: null, model_id: null, errors: [] };
  for (const [at, kinds] of [["unread"], ["unread", "safety"]].entries()) {
    const review = { turn: 1, at: shop.now().toISOString(), status: "reviewed", needs_human: true, ...unversioned };
    await shop.sessions
      .of("shop", customers[at].id, "reviews")
      .at("1")
      .put({ ...review, findings: kinds.map(finding) });
    await shop.markers.add("flag", "shop", customers[at].id, 1);
  }
  await eventually(() => shop.pending("flag")).toEqual([]);
  expect(taken.slice(2)).toMatchObject([{ session_id: customers[1].id, reason: "safety" }]);
});
