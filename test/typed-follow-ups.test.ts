import { randomUUID } from "node:crypto";
import { describe, expect, it } from "vitest";
import { Chat } from "#conversation";
import { noModel, scriptedModel } from "#model";
import { TIME_UNITS } from "#text";
import { questionOf } from "../packages/model/src/local/flow-texts.ts";
import { scopeOf } from "../packages/model/src/scope/scope.ts";
import { codesOf } from "./support/customer.ts";
import { patientShop } from "./support/patient-shop.ts";
import { versionOf } from "./support/shop.ts";
import { openShop, SECRET } from "./support/stored-shop.ts";

const FILES = patientShop("24h");

async function customerWho(answers, { model = noModel(), language = "en" } = {}) {
  const shop = await openShop(FILES);
  const clock = { ahead: 0 };
  const now = () => new Date(Date.now() + clock.ahead);
  const chat = new Chat({ ...shop, secret: SECRET, release: "test", now, canMail: true });
  const tenant = { ...(await shop.talk()).claim.tenant, model };
  const { session_id: id, token } = await chat.start(tenant, { language });
  const send = (message) => chat.send({ tenant, id, token }, { message_id: randomUUID(), ...message });
  const first = await send({ answers });
  const stored = () => chat.turns.open(tenant, id);
  return { first, send, clock, stored, resume: () => chat.resume({ tenant, id, token }) };
}

const WAITS = { topic: "water", level: 1 };
const labelOf = ({ offers }, action) =>
  offers.flatMap(({ options }) => options).find((it) => it.action === action).label;

describe("a tap on a page that is out of date", () => {
  async function withEarlierAdvice() {
    const customer = await customerWho({ topic: "ants" });
    await customer.send({ action: "restart" });
    const ending = await customer.send({ answers: { topic: "water", level: 3 } });
    customer.clock.ahead = TIME_UNITS.day;
    return { ...customer, ending, asked: await customer.resume() };
  }

  it("rates the ending that it showed, and not the advice that is asked about since", async () => {
    const { send, stored, ending } = await withEarlierAdvice();
    const reply = await send({ action: "not_helped", after: ending.turn });
    expect([reply.state.result, (await stored()).last.later_feedback]).toEqual(["unresolved", undefined]);
    await send({ action: "helped", after: reply.turn });
    expect((await stored()).last.later_feedback).toMatchObject({ result: "resolved", product_ids: ["gel"] });
  });

  it("rates nothing else once its question has been answered", async () => {
    const { send, asked } = await withEarlierAdvice();
    await send({ action: "helped", after: asked.turn });
    expect((await send({ action: "helped", after: asked.turn })).state.result).toBeUndefined();
  });
});

describe("an offer's label, typed with no model", () => {
  it.each(["en", "es"])("sets a reminder, stops it and ends the wait, in %s", async (language) => {
    const { first, send, stored } = await customerWho(WAITS, { language });
    expect((await send({ text: labelOf(first, "remind").toUpperCase() })).question.field).toBe("reminder:email");
    const set = await send({ text: " ana@example.com " });
    expect(codesOf(set)).toContain("reminder_set");
    expect(codesOf(await send({ text: `${labelOf(set, "stop_reminders")}!` }))).toEqual(["reminder_stopped"]);
    expect((await send({ text: labelOf(first, "go_on") })).question.field).toBe("level");
    expect((await stored()).turns().flatMap(({ effects }) => effects.map(({ type }) => type))).toEqual(["reminder"]);
  });

  it("is mere words while the offer is not on show", async () => {
    const { send } = await customerWho({ topic: "water" });
    expect((await send({ text: "Go on now" })).emergency_line).toBeDefined();
  });

  it("answers the later question beside another problem's question", async () => {
    const { send, clock, stored, resume } = await customerWho({ topic: "ants" });
    await send({ action: "restart" });
    clock.ahead = TIME_UNITS.day;
    const back = await resume();
    expect((await send({ text: labelOf(back, "helped") })).question.field).toBe("topic");
    expect((await stored()).last.later_feedback).toMatchObject({ result: "resolved", product_ids: ["gel"] });
  });

  it("still means what it did once the wait is over", async () => {
    const { first, send, clock } = await customerWho(WAITS);
    clock.ahead = TIME_UNITS.day;
    const turn = await send({ text: labelOf(first, "go_on"), after: first.turn });
    expect([turn.turn, turn.question.field, turn.emergency_line]).toEqual([first.turn + 1, "level", undefined]);
  });
});

describe("the address for a reminder, with no model", () => {
  it("calls nobody over a slip, as a message or in the box", async () => {
    const { send, stored } = await customerWho(WAITS);
    await send({ action: "remind" });
    expect((await send({ text: "ana@example" })).question.field).toBe("reminder:email");
    await expect(send({ answers: { "reminder:email": "ana@" } })).rejects.toMatchObject({ code: "invalid_answer" });
    expect(codesOf(await send({ answers: { "reminder:email": "ana@example.com" } }))).toContain("reminder_set");
    expect((await stored()).head.snapshot.custody).toMatchObject({ call: "none", unread: "none" });
  });

  it("does not pass over other words in its place", async () => {
    const { send } = await customerWho(WAITS);
    await send({ action: "remind" });
    expect((await send({ text: "my dog ate it, ana@example.com" })).emergency_line).toBeDefined();
  });
});

describe("a result that is typed as the wait falls due", () => {
  it.each([1, undefined])("answers the new lap's question, and the reply hides nothing (after: %s)", async (after) => {
    const { send, clock, resume } = await customerWho(WAITS);
    const before = (await resume()).messages;
    clock.ahead = TIME_UNITS.day;
    const message = { text: "3", after, message_id: "once" };
    const reply = await send(message);
    expect(reply).toMatchObject({ first_turn: 2, turn: 3, state: { current_node: "fine", facts: { level: 3 } } });
    expect(codesOf(reply)).toContain("time_passed");
    expect([...before, ...reply.messages]).toEqual((await resume()).messages);
    expect(await send(message)).toEqual(reply);
  });

  it("is a second lap, not a correction of the first", async () => {
    const model = scriptedModel(({ text }) => ({
      route: "diagnose",
      updates: [{ field: "level", value: 1, quote: text, certain: true }],
    }));
    const { send, clock, stored } = await customerWho(WAITS, { model });
    clock.ahead = TIME_UNITS.day;
    await send({ text: "still 1", after: 1 });
    expect((await stored()).head.snapshot.follow_ups).toMatchObject([{ lap: 1, is_due: false }]);
  });

  it("repeats nothing that the client has fetched", async () => {
    const { send, clock, resume } = await customerWho(WAITS);
    clock.ahead = TIME_UNITS.day;
    const { turn } = await resume();
    expect(codesOf(await send({ text: "3", after: turn }))).not.toContain("time_passed");
  });
});

describe("what a model is told of", () => {
  const version = versionOf(FILES);
  const namesIn = (request) =>
    scopeOf({ version, facts: {}, asked: null, text: "", ...request }).fields.map(({ name }) => name);

  it("has no field that time supplies, and the reminder's address only while it is asked", () => {
    const facts = { ...WAITS, "waited:rest": true, "reminder:email": "ana@example.com" };
    expect(namesIn({ facts }).filter((name) => name.includes(":"))).toEqual([]);
    expect(namesIn({ asked: { field: "reminder:email" } })).toContain("reminder:email");
  });

  it("has a sign's question, but not its label again", () => {
    const { flow } = version;
    expect(questionOf(flow, flow.fields.get("webs"))).toEqual(flow.fields.get("webs").question);
    expect(questionOf(flow, flow.fields.get("colour"))).toBeUndefined();
  });

  it("has, of 200 signs, the asked one, the known ones and as many more as fit", () => {
    const signs = Array.from({ length: 200 }, (_, at) => `s${at}`);
    const spare = signs.map((name) => `spare_${name}`);
    const field = (name) => `  ${name}: { type: boolean, description: ${"What is seen on the leaf. ".repeat(5)} }\n`;
    const wide = versionOf({
      ...FILES,
      "flows.yaml": FILES["flows.yaml"].replace("fields:\n", `fields:\n${[...spare, ...signs].map(field).join("")}`),
      "pests.csv": `pest,${signs}\naphid,${signs.map(() => false)}\nmite,${signs.map(() => true)}\n`,
    });
    const asked = namesIn({ version: wide, facts: { topic: "pest", s198: "unsure" }, asked: { field: "s199" } });
    expect(asked).toEqual(expect.arrayContaining(["poisoning", "topic", "s199", "s198", "s0", "s60"]));
    const opening = namesIn({ version: wide, asked: { field: "topic" } });
    expect(opening).toEqual(expect.arrayContaining(["level", "s0", "s60"]));
    expect(opening).not.toContain("s199");
  });
});
