import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { check } from "#flow";
import { noModel, scriptedModel } from "#model";
import { publishFiles } from "#release";
import { indexPending } from "#worker";
import { expireSessions } from "../services/worker/src/erasure/retention.ts";
import { unansweredOf } from "../services/worker/src/indexing/unanswered-of.ts";
import { type Admin, startAdmin } from "./support/admin.ts";
import { SHOP, versionOf } from "./support/shop.ts";

const DELIVERY = ["Do you deliver?", "can you bring it to my house", "¿hacen envíos?"];
const PARKING = "Is there parking?";
const [MINUTE, DAY] = [60_000, 86_400_000];

let admin: Admin;
/** Stands for a hosted model, which puts together all that is about delivery. */
let grouper: ReturnType<typeof vi.fn>;
beforeEach(async () => {
  admin = await startAdmin();
  grouper = vi.fn(({ messages }) => {
    const numbered = Object.entries<string>(JSON.parse(messages[0].content));
    return {
      groups: [numbered.flatMap(([number, text]) => (/deliver|bring|envíos/i.test(text) ? Number(number) : []))],
    };
  });
  withModel({ generate: scriptedModel(() => {}, grouper).generate });
});
afterEach(() => admin.stop());

const shop = () => admin.ports.tenant("shop");
const withModel = (parts: object) => Object.assign(shop(), { model: { ...shop().model, ...parts } });

async function asks(...texts: string[]) {
  const customer = await admin.customer();
  for (const text of texts) await customer.say(text, { route: "faq" });
  return customer;
}
async function list() {
  await indexPending(admin.ports);
  return (await admin.token("GET", "shop/unanswered")).body;
}
const listed = async () => (await list()).groups.map(({ wordings }) => wordings.map(({ text }) => text));
const idsIn = ({ wordings }) => wordings.flatMap(({ asked }) => asked.map(({ id }) => id));

async function publish(changes: object) {
  const sources = { ...SHOP, ...changes };
  await publishFiles(admin.ports, "shop", versionOf(sources), sources);
}
const withFaq = (question: string) => ({
  "faq.yaml": `${SHOP["faq.yaml"]}- { id: new, question: "${question}", answer: We do. }\n`,
});
const writeFaq = ({ wordings }, more: object = {}) =>
  admin.token("POST", "shop/draft/faq", {
    sources: { "faq.yaml": SHOP["faq.yaml"] },
    languages: versionOf().flow.languages,
    question: { en: "Home service" },
    answer: { en: "We do." },
    examples: wordings.map(({ text, asked }) => ({ text, session_id: asked[0].session_id })),
    ...more,
  });

it("lists what no FAQ answered, by meaning, the most asked first, masked, and to its own tenant", async () => {
  await asks(DELIVERY[1], "do you DELIVER");
  const last = await asks(DELIVERY[0], "Is there parking? Call 600 123 456");
  await last.say("open today?", { route: "faq", faq_id: "hours" });
  await last.say("mmm", {});
  expect(await list()).toMatchObject({
    grouping: "meaning",
    groups: [
      {
        times: 3,
        conversations: 2,
        wordings: [
          { text: DELIVERY[0], asked: [{ id: `${last.id}:1`, session_id: last.id }, {}] },
          { text: DELIVERY[1] },
        ],
      },
      { times: 1, wordings: [{ text: "Is there parking? Call •••" }] },
    ],
  });
  expect(JSON.stringify(grouper.mock.calls)).not.toContain("600 123");
  expect((await admin.token("GET", "other/unanswered")).body.groups).toEqual([]);
});

it.each([
  ["edit", [2]],
  ["continuation", [2]],
  ["quote", [1, 2]],
])("takes a question and its %s for those of the turns %j", async (as, expected) => {
  const { id } = await asks("do you", "do you deliver");
  const [greeting, first, second] = (await admin.ports.sessions.load("shop", id)).turns();
  const turns = [greeting, first, { ...second, input: { ...second.input, refers: { as, turn: 1 } } }];
  expect(unansweredOf(turns).map(({ turn }) => turn)).toEqual(expected);
});

it("asks the model only when there is a new wording, and ten times an hour at most", async () => {
  await asks(DELIVERY[0], PARKING);
  await Promise.all([list(), list()]);
  await asks(DELIVERY[0]);
  await list();
  expect(grouper).toHaveBeenCalledTimes(1);
  for (let count = 0; count < 10; count++) await asks(`deliver on day ${count}?`).then(list);
  expect([grouper.mock.calls.length, (await list()).grouping, (await listed()).length]).toEqual([10, "delayed", 3]);
  admin.clock.time += 60 * MINUTE;
  expect(await listed()).toHaveLength(2);
});

it("lists by identical text while the model fails, and tries again later", async () => {
  await asks(...DELIVERY, "do you deliver");
  grouper.mockImplementationOnce(() => "Sure, we deliver!");
  for (const _ of [1, 2]) expect(await list()).toMatchObject({ grouping: "delayed", groups: [{ times: 2 }, {}, {}] });
  admin.clock.time += 6 * MINUTE;
  grouper.mockImplementationOnce(() => ({ groups: [[1, 2, 2, 99, 0], [1], []] }));
  expect(await list()).toMatchObject({ grouping: "meaning", groups: [{ times: 3 }, { times: 1 }] });
});

it("groups with a sentence encoder where there is one, and by identical text with no model", async () => {
  await asks(...DELIVERY, PARKING, "is there parking");
  const { model } = shop();
  Object.assign(shop(), { model: noModel() });
  expect(await list()).toMatchObject({ grouping: "text", groups: [{ times: 2 }, {}, {}, {}] });
  // Every text leans far towards the shop's subject, which must not make them one group.
  const meaningOf = (text) => [0.9, /deliver|bring|envíos/.test(text) ? 0.4 : 0, /parking/.test(text) ? 0.4 : 0];
  const meaningsOf = async (texts) => texts.map((text) => Float32Array.from(meaningOf(text)));
  withModel({ ...model, meaningsOf });
  expect(await list()).toMatchObject({ grouping: "meaning", groups: [{ times: 3 }, { times: 2 }] });
  expect(grouper).not.toHaveBeenCalled();
});

it("lists a question that was taken for a subject which the flow does not cover", async () => {
  await (await admin.customer()).say("how long until my order arrives?", { route: "not_covered" });
  expect(await listed()).toEqual([["how long until my order arrives?"]]);
});

it("lists what the bot could not read in a shop with no model, but not in an outage, nor words for staff", async () => {
  await (await admin.customer()).say("the model is down for this");
  Object.assign(shop(), { model: noModel() });
  const customer = await admin.customer();
  for (const text of [DELIVERY[0], "Outside"]) await customer.say(text);
  await admin.token("POST", `${customer.at}/takeover`, {});
  await customer.say(PARKING);
  expect(await listed()).toEqual([[DELIVERY[0]]]);
  expect((await writeFaq((await list()).groups[0])).status).toBe(200);
});

it("drops a group that is dismissed, until it is restored or asked again", async () => {
  await asks(...DELIVERY, PARKING);
  const questions = idsIn((await list()).groups[0]);
  await admin.token("POST", "shop/unanswered/dismiss", { questions });
  await admin.reindex();
  expect(await listed()).toEqual([[PARKING]]);
  await asks(DELIVERY[0]);
  expect(await listed()).toEqual([[DELIVERY[0]], [PARKING]]);
  await admin.token("POST", "shop/unanswered/restore", { questions });
  expect((await list()).groups[0].times).toBe(4);
  expect((await admin.token("POST", "shop/unanswered/dismiss", { questions: [PARKING] })).status).toBe(400);
});

it("writes a group as an FAQ that compiles, and drops the group once that is live", async () => {
  const markup = 'deliver: "{{ pets }}" # or *not';
  await asks(...DELIVERY, markup, PARKING);
  const [group] = (await list()).groups;
  const unanswered = (await writeFaq(group, { answer: {} })).body.changes;
  expect(check({ ...SHOP, ...unanswered }).version).toBeNull();

  const { id, changes } = (await writeFaq(group)).body;
  const examples = versionOf({ ...SHOP, ...changes }).flow.routeExamples.filter(({ faq }) => faq === id);
  expect(examples.map(({ text }) => text).sort()).toEqual([...DELIVERY, markup].sort());
  expect(await listed()).toHaveLength(2);
  await publish(changes);
  expect(await listed()).toEqual([[PARKING]]);
});

it("adds an FAQ to a spreadsheet, under an id that is free, and refuses one with no question", async () => {
  const sources = { "faq.csv": "id,question,answer\nhome_service,Q,A\n" };
  const { id, changes } = (await writeFaq({ wordings: [] }, { sources })).body;
  expect([id, Object.keys(changes)]).toEqual(["home_service_2", ["faq.csv"]]);
  expect((await writeFaq({ wordings: [] }, { question: { en: " " } })).status).toBe(400);
});

it("takes an FAQ to cover only the wordings that staff gave it, and not what it has failed to answer since", async () => {
  await asks(...DELIVERY);
  const [{ wordings }] = (await list()).groups;
  await publish(withFaq("Is there a delivery service?"));
  expect((await listed()).flat()).toHaveLength(3);
  await publish((await writeFaq({ wordings: wordings.slice(1) })).body.changes);
  expect(await listed()).toEqual([[wordings[0].text]]);
  await asks(wordings[1].text);
  expect((await listed()).flat()).toHaveLength(2);
});

it("lists a question about a product that the shop does not have, and not one about a recalled one", async () => {
  const [id] = versionOf().knowledge.products.keys();
  await admin.token("PUT", "shop/stock", { items: [{ id, withdrawn: true }] });
  const customer = await admin.customer();
  await customer.say("do you sell mole traps?", { route: "product" });
  const { messages } = await customer.say("and that one?", { route: "product", product_id: id });
  expect(messages.map(({ code }) => code)).toContain("product_not_found");
  expect(await listed()).toEqual([["do you sell mole traps?"]]);
});

it.each(["erasure", "retention"])(
  "keeps nothing of a question after %s, in the list or an FAQ's examples",
  async (how) => {
    const ana = await asks("can you deliver to Eulogia's farm", PARKING);
    admin.clock.time += 2 * DAY;
    await asks(DELIVERY[0]);
    const [group, parking] = (await list()).groups;
    await admin.token("POST", "shop/unanswered/dismiss", { questions: idsIn(parking) });
    await publish((await writeFaq(group)).body.changes);
    expect(await admin.stored("tenants/shop/versions/")).toContain("Eulogia");

    Object.assign(shop().settings, { retentionDays: 1 });
    if (how === "erasure") await admin.token("DELETE", ana.at, {});
    else await expireSessions(admin.ports, new AbortController().signal);
    expect(await admin.stored("tenants/shop/unanswered")).not.toContain(ana.id);
    expect(await admin.stored()).not.toMatch(/eulogia/i);
    expect(await listed()).toEqual([]);
    expect((await writeFaq(group)).body).toMatchObject({ status: 409, code: "words_erased" });
  },
);
