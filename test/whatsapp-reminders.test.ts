import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { connectionCache } from "#channel";
import { Chat, passTime } from "#conversation";
import { loadTenant } from "#flow";
import { scriptedModel } from "#model";
import { goLive, publishFiles } from "#release";
import { sqliteObjects } from "#store";
import { storesOver } from "../packages/cli/src/stores.ts";
import { sessionsOf, setOpenSession } from "../services/orchestrator/src/channels/customers.ts";
import { noteReceipts } from "../services/orchestrator/src/channels/receipts.ts";
import { receive } from "../services/orchestrator/src/channels/receive.ts";
import { relay } from "../services/orchestrator/src/channels/relay.ts";
import { nextAfternoon } from "./support/movable-clock.ts";
import { patientShop } from "./support/patient-shop.ts";
import { versionOf, writeProject } from "./support/shop.ts";
import { SECRET } from "./support/stored-shop.ts";
import {
  choicesOf,
  deliveryOf,
  messageFrom,
  tapped,
  typed,
  whatsappDouble,
  whatsappYaml,
  wordsOf,
} from "./support/whatsapp.ts";

const HOUR = 3_600;
const DAY = 24 * HOUR;
const STOP = "action:stop_reminders";
const TEMPLATES = ", template: we_answered, reminder_template: time_is_up";

let meta: Awaited<ReturnType<typeof whatsappDouble>>;
beforeAll(async () => {
  meta = await whatsappDouble();
});
afterAll(() => meta.close());
afterEach(() => {
  meta.refuse = () => undefined;
  expect(meta.broken).toEqual([]);
});

const idsIn = (messages) => messages.flatMap(choicesOf).map(({ id }) => id);
const laterIn = (messages, action) =>
  idsIn(messages).find((id) => id.startsWith("later:") && id.endsWith(`:${action}`));
const buttonOf = ({ template }, at) => ({
  button: { text: "The shop's words", payload: template.components[at].parameters[0].payload },
});

let phones = 0;

/** A customer of a shop whose channel runs in this process, on a clock that the test moves. Each call gives what was sent. */
async function customerOf(duration: string, { templates = TEMPLATES, language = "en" } = {}) {
  const files = patientShop(duration);
  const yaml = `language: ${language}\n${whatsappYaml(templates)}`;
  const { settings } = await loadTenant(writeProject({ shop: { ...files, "tenant.yaml": yaml } }), "shop");
  const model = scriptedModel(({ text }) => {
    const updates = text === "help" ? [{ field: "poisoning", value: true, quote: text, certain: true }] : [];
    return { route: updates.length > 0 ? "diagnose" : "smalltalk", updates };
  });
  const tenant = { name: "shop", settings, model };
  let ahead = Math.ceil((nextAfternoon() - Date.now()) / 1_000);
  const stores = storesOver(sqliteObjects(":memory:"), () => new Date(Date.now() + ahead * 1_000));
  const chat = new Chat({ ...stores, secret: SECRET, release: "test" });
  await publishFiles(stores, "shop", versionOf(files), files);
  const [channel] = connectionCache(meta.env)(tenant);
  const scope = { ports: { ...stores, chat, secret: SECRET, log: console }, tenant, channel };
  const who = `549116660${String(++phones).padStart(4, "0")}`;
  const ids = () => sessionsOf(scope, { phone: who });
  const session = async (at = -1) => chat.turns.open(tenant, (await ids()).at(at));

  async function relayed(work = async () => {}) {
    const had = meta.chatOf(who).length;
    await work();
    // Twice, since a marker may be followed any number of times.
    for (const id of [...(await ids()), ...(await ids())].reverse()) await relay(scope, id, () => {});
    return meta.chatOf(who).slice(had);
  }
  const send = (content) =>
    relayed(() => {
      const { messages } = channel.read(deliveryOf({ messages: [messageFrom(who, content, -++ahead)] }));
      return receive(scope, messages);
    });
  const tap = (id) => send(tapped(id));
  const say = (words) => send(typed(words));
  await say("hello");
  return {
    ...{ ids, session, send, tap, say, relayed },
    /** In how many seconds the relay asks to run again. */
    async nextRelay() {
      const next = await relay(scope, (await ids()).at(-1), () => {});
      return next && (next.getTime() - Date.now()) / 1_000 - ahead;
    },
    sleep: (seconds) => (ahead += seconds),
    /** As the worker does for a reminder. */
    timePasses: (at = -1) => relayed(async () => void (await passTime(chat.turns, tenant, await session(at)))),
    staff: (action, text?) =>
      relayed(async () =>
        chat.turns.act(tenant, (await ids()).at(-1), { message_id: action, staff: { action, text, by: "ana" } }),
      ),
    fail: ({ id }, code) =>
      relayed(() => {
        const statuses = [{ id, status: "failed", recipient_id: who, errors: [{ code }] }];
        return noteReceipts(scope, channel.read(deliveryOf({ statuses })).receipts);
      }),
    recall() {
      const next = { ...files, "products.yaml": "- { id: gel, name: Sugar gel, active: false }\n" };
      return goLive(stores, "shop", versionOf(next), next, { from: "browser" });
    },
    /** Leaves the conversation behind, as a staff reply in another one does. */
    async moveOn() {
      const { names } = await stores.sessions.thread("shop", (await ids())[0]).get();
      await setOpenSession(scope, names, crypto.randomUUID());
      await receive(
        scope,
        channel.read(deliveryOf({ messages: [messageFrom(who, typed("hello"), -++ahead)] })).messages,
      );
      await relayed();
    },
  };
}

async function advised(duration = "14d", options?) {
  const customer = await customerOf(duration, options);
  await customer.tap("answer:topic:ants");
  await customer.tap("action:remind");
  return customer;
}

async function waiting(duration: string, options?) {
  const customer = await customerOf(duration, options);
  await customer.tap("answer:topic:water");
  return { ...customer, offered: await customer.say("1") };
}

it("asks a table's signs with buttons, and says what it found", async () => {
  const { tap, session } = await customerOf("1h");
  const [id] = idsIn(await tap("answer:topic:pest")).filter((it) => it.endsWith(":unsure"));
  const second = idsIn(await tap(id)).find((it) => /:(true|red)$/.test(it));
  const told = await tap(second);
  const notice = (await session()).last.messages.find(({ code }) => code === "identified");
  expect(told.map(wordsOf).join()).toContain(notice.text);
});

describe("a wait", () => {
  it("may be ended early", async () => {
    const { offered, tap, session } = await waiting("24h");
    expect(idsIn(offered)).toEqual(["action:go_on", "action:remind", "menu"]);
    await tap("action:go_on");
    expect((await session()).last.question.field).toBe("level");
  });

  it("ends unannounced if no reminder was asked for, and is told of with the next reply", async () => {
    const { sleep, timePasses, say, session } = await waiting("1h");
    sleep(HOUR);
    expect(await timePasses()).toEqual([]);
    const [notice] = (await session()).last.messages;
    const reply = await say("3");
    expect(wordsOf(reply[0])).toContain(notice.text);
    expect((await session()).last.envelope.current_node).toBe("fine");
  });

  it("takes a result that comes days later, in the same conversation", async () => {
    const { sleep, say, ids, session } = await waiting("24h");
    sleep(5 * DAY);
    await say("3");
    expect([(await ids()).length, (await session()).last.envelope.current_node]).toEqual([1, "fine"]);
  });

  it("is reminded of in words while the window is open, once, with a way to stop", async () => {
    const { tap, sleep, timePasses, session } = await waiting("1h");
    await tap("action:remind");
    sleep(HOUR);
    const sent = await timePasses();
    expect(sent.map(({ type }) => type)).toEqual(["interactive", "interactive"]);
    expect(idsIn(sent)).toEqual([STOP, "answer:level:unsure", "menu"]);
    expect(wordsOf(sent[1])).toBe((await session()).last.question.text);
  });

  it.each(["at once", "later"])(
    "falls back on the template if Meta says %s that the window is closed",
    async (when) => {
      const { tap, sleep, timePasses, fail } = await waiting("1h");
      await tap("action:remind");
      sleep(HOUR);
      meta.refuse = (message) => when === "at once" && !message.template && [400, 131047];
      const first = await timePasses();
      const sent = when === "later" ? await fail(first[0], 131047) : first;
      expect(sent).toMatchObject([{ template: { name: "time_is_up" } }]);
    },
  );
});

describe("a reminder that an outage delays until night", () => {
  it.each([
    ["1h", "interactive"],
    ["14d", "template"],
  ])("waits for the morning, after %s", async (duration, type) => {
    const { sleep, timePasses, relayed, nextRelay } = await advised(duration);
    sleep(duration === "1h" ? HOUR : 14 * DAY);
    meta.refuse = () => [500, 2];
    await timePasses();
    meta.refuse = () => undefined;
    sleep(8 * HOUR);
    expect(await relayed()).toEqual([]);
    expect(await nextRelay()).toBeGreaterThan(60);
    sleep(11 * HOUR);
    expect(await relayed()).toMatchObject([{ type }]);
    expect([await nextRelay(), await relayed()]).toEqual([null, []]);
  });

  it.each([
    ["1h", "interactive"],
    ["14d", "template"],
  ])("waits too if Meta reports the failure at night, after %s", async (duration, type) => {
    const { sleep, timePasses, relayed, fail } = await advised(duration);
    sleep(duration === "1h" ? HOUR : 14 * DAY);
    const [sent] = await timePasses();
    sleep(8 * HOUR);
    await fail(sent, 130429);
    sleep(60);
    expect(await relayed()).toEqual([]);
    sleep(11 * HOUR);
    expect(await relayed()).toMatchObject([{ type }]);
  });

  it("holds up no reply to the customer", async () => {
    const { sleep, timePasses, say } = await advised("1h");
    sleep(8 * HOUR);
    expect(await timePasses()).toEqual([]);
    expect(laterIn(await say("hello"), "helped")).toBeDefined();
  });
});

describe("a shop with no template for reminders", () => {
  const options = { templates: "" };

  it.each([
    ["at 15:00", "2h", 0, true],
    ["at 15:00", "23h", 0, true],
    ["at 15:00", "24h", 0, false],
    ["at 8:00", "6h", 17, true],
    ["at 8:00", "13h", 17, false],
  ])("offers one only if it can leave by day, within the window: %s for %s", async (_, duration, hours, isOffered) => {
    const { sleep, tap, say } = await customerOf(duration, options);
    sleep(hours * HOUR);
    await tap("answer:topic:water");
    expect(idsIn(await say("1")).includes("action:remind")).toBe(isOffered);
  });

  it("sends it in the bot's words", async () => {
    const { sleep, timePasses } = await advised("2h", options);
    sleep(2 * HOUR);
    expect(laterIn(await timePasses(), "helped")).toBeDefined();
  });

  it.each([
    ["staff have the conversation", ({ staff }) => staff("takeover")],
    ["another conversation is open", ({ moveOn }) => moveOn()],
  ])("sends a plain message in the template's place when %s", async (_, happen) => {
    const customer = await advised("2h", options);
    await happen(customer);
    customer.sleep(2 * HOUR);
    const [goOn, ...rest] = idsIn(await customer.timePasses(0));
    expect(rest).toEqual([STOP, "menu"]);
    expect(laterIn(await customer.tap(goOn), "helped")).toBeDefined();
  });
});

describe("a reminder after the window", () => {
  it("is not offered without its template", async () => {
    const { tap } = await customerOf("14d", { templates: ", template: we_answered" });
    expect(idsIn(await tap("answer:topic:ants"))).toEqual(["menu"]);
    expect(idsIn(await tap("action:remind"))).toEqual(["menu"]);
  });

  it.each(["en", "es"])("is one template, which leads to the question and its answer, in %s", async (language) => {
    const { sleep, timePasses, send, tap, ids, session } = await advised("14d", { language });
    sleep(14 * DAY);
    const sent = await timePasses();
    expect(sent).toMatchObject([{ template: { name: "time_is_up", language: { code: language } } }]);
    sleep(60 * DAY);
    const asked = await send(buttonOf(sent[0], 0));
    expect(idsIn(asked)).toEqual([laterIn(asked, "helped"), laterIn(asked, "not_helped"), "menu"]);
    await tap(laterIn(asked, "helped"));
    expect((await session()).last.later_feedback).toMatchObject({ result: "resolved", product_ids: ["gel"] });
    const { turn } = (await session()).last;
    await tap(laterIn(asked, "not_helped"));
    expect([(await ids()).length, (await session()).last.turn]).toEqual([1, turn]);
  });

  it("puts its question beside another problem's, which stays last", async () => {
    const { sleep, timePasses, send, tap } = await advised();
    await tap("action:restart");
    sleep(14 * DAY);
    const asked = await send(buttonOf((await timePasses())[0], 0));
    expect(idsIn(asked.slice(-2, -1))).toEqual([laterIn(asked, "helped"), laterIn(asked, "not_helped")]);
    expect(idsIn(asked.slice(-1))).toContain("answer:topic:water");
  });

  it("takes no other question's button for its own", async () => {
    const { sleep, timePasses, tap, say, session } = await advised();
    for (const id of ["action:restart", "answer:topic:water"]) await tap(id);
    await say("3");
    sleep(15 * DAY);
    await timePasses();
    const helped = laterIn(await tap("action:helped"), "helped");
    await tap(helped);
    await tap(helped);
    const rated = (await session()).turns().flatMap(({ later_feedback }) => later_feedback?.problem ?? []);
    expect(rated).toEqual([0]);
  });

  it("is no template when the customer writes first", async () => {
    const { sleep, say } = await advised();
    sleep(14 * DAY);
    const reply = await say("hello");
    expect(reply.filter(({ template }) => template)).toEqual([]);
    expect(idsIn(reply).filter((id) => id.startsWith("later:"))).toHaveLength(2);
  });

  it("outlasts Meta being down, and a failure that is reported later", async () => {
    const { sleep, timePasses, relayed, fail } = await advised();
    sleep(14 * DAY);
    meta.refuse = () => [500, 2];
    expect(await timePasses()).toEqual([]);
    meta.refuse = () => undefined;
    sleep(60);
    const sent = await relayed();
    expect(sent).toHaveLength(1);
    await fail(sent[0], 130429);
    sleep(60);
    expect(await relayed()).toMatchObject([{ type: "template" }]);
    sleep(60);
    expect(await relayed()).toEqual([]);
  });

  it("reaches a customer who is with staff", async () => {
    const { staff, sleep, timePasses, send } = await advised();
    await staff("takeover");
    sleep(14 * DAY);
    const [template] = await timePasses();
    expect(laterIn(await send(buttonOf(template, 0)), "helped")).toBeDefined();
  });

  it.each([
    ["a stop", ({ tap }) => tap(STOP)],
    ["a typed stop", ({ say }) => say("stop reminders")],
    ["a recall", ({ recall }) => recall()],
    ["an emergency", ({ say }) => say("help")],
    ["a stop in another conversation", ({ moveOn, say }) => moveOn().then(() => say("Stop reminders"))],
    ["an emergency in another conversation", ({ moveOn, say }) => moveOn().then(() => say("help"))],
  ])("is not sent after %s", async (_, happen) => {
    const customer = await advised();
    await happen(customer);
    customer.sleep(14 * DAY);
    expect(await customer.timePasses(0)).toEqual([]);
  });

  it("names no product that was recalled since the template", async () => {
    const { sleep, timePasses, recall, send } = await advised();
    sleep(14 * DAY);
    const [template] = await timePasses();
    await recall();
    expect(laterIn(await send(buttonOf(template, 0)), "helped")).toBeUndefined();
  });

  it("is not sent to an erased number", async () => {
    const { tap, ids, sleep, relayed } = await advised();
    await tap("erase_now");
    sleep(14 * DAY);
    expect([await ids(), await relayed()]).toEqual([[], []]);
  });
});

describe("a reminder from an earlier conversation", () => {
  it("takes a typed answer there, if the later one has gone quiet", async () => {
    const { moveOn, sleep, timePasses, ids, say, session } = await advised();
    const [first] = await ids();
    await moveOn();
    sleep(14 * DAY);
    await timePasses(0);
    await say("It helped");
    expect(await session()).toMatchObject({ head: { id: first }, last: { later_feedback: { result: "resolved" } } });
  });

  it("leaves one under way alone until its button is tapped", async () => {
    const { moveOn, sleep, timePasses, ids, send } = await advised("1h");
    const [first] = await ids();
    await moveOn();
    sleep(HOUR);
    const [template] = await timePasses(0);
    expect((await ids())[0]).toBe(first);
    expect(laterIn(await send(buttonOf(template, 0)), "helped")).toBeDefined();
    expect((await ids())[1]).toBe(first);
  });

  it("has a button that stops the other conversations' reminders too", async () => {
    const { moveOn, tap, sleep, timePasses, send, session } = await advised("1h");
    await moveOn();
    await tap("answer:topic:ants");
    await tap("action:remind");
    sleep(HOUR);
    await send(buttonOf((await timePasses(0))[0], 1));
    for (const at of [0, 1]) expect((await session(at)).head.snapshot.follow_ups).toMatchObject([{ reminder: false }]);
    expect(await timePasses(1)).toEqual([]);
  });
});
