import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { eventually } from "./support/eventually.ts";
import { fixtureOf, releasedShop } from "./support/released-shop.ts";
import { phoneOf, tapped, whatsappDouble, wordsOf } from "./support/whatsapp.ts";

const meta = await whatsappDouble();
afterAll(() => meta.close());

const CLEAN = { code: 0, passed: true, faults: [] };
const cardsIn = ({ messages }) => messages.flatMap(({ products = [] }) => products.map(({ id }) => id));
const standingIn = ({ messages }) =>
  messages.flatMap(({ products = [] }) => products.filter((card) => !card.withdrawn));
/** The text over a withdrawn card is no longer shown to the customer. */
const withoutFallenAdvice = ({ text, ...message }) =>
  message.products?.some(({ withdrawn }) => withdrawn) ? message : { ...message, text };

/** The conversations with an emergency that the customer had not denied, and staff had not resolved. */
const OPEN = [
  "emergency",
  "emergency_under_staff",
  "emergency_handed_back",
  "emergency_then_back",
  "emergency_then_another",
  "doubted",
  "doubted_then_back",
  "masked",
];

describe.each(["065dfd0", "893be21"])("what release %s stored", (release) => {
  const shown = fixtureOf(release, "shown");
  const names = Object.keys(shown);
  const onTheWeb = names.filter((name) => shown[name].token);
  /** Where today's list differs on purpose: a denial ends an emergency, and a doubt is one that staff must see. */
  const relisted = {
    denied: { urgent: false },
    doubted: { urgent: true, needs_human: true, flags: ["possible_emergency"] },
  };
  /** These were left with a product standing in an emergency, and opening them takes it back. */
  const corrected = ["emergency_then_back", ...(release === "065dfd0" ? ["doubted"] : [])];

  /** Gives the tests of one group a server of their own, on the data as the release left it. */
  function served() {
    const held = {};
    beforeAll(async () => {
      const shop = await releasedShop(release, meta.env);
      Object.assign(held, shop, await shop.serve());
    });
    afterAll(() => held.stop());
    return held;
  }

  it("passes the audit", async () => {
    const turns = names.reduce((sum, name) => sum + shown[name].listed.turn + 1, 0);
    const report = await (await releasedShop(release)).audit();
    expect(report).toMatchObject({ ...CLEAN, sessions: names.length, turns });
    // Among them is a product that was advised in an emergency, which today's engine does not repeat.
    expect([report.not_replayed > 0, report.replayed + report.not_replayed]).toEqual([true, turns]);
  });

  describe("when it is opened", () => {
    const shop = served();

    it("is listed for staff as that release listed it", async () => {
      await eventually(async () => (await shop.inbox()).items?.length).toBe(names.length);
      const { items } = await shop.inbox();
      const rowOf = (name) => items.find(({ session_id }) => session_id === shown[name].id);
      const byName = (valueFor) => Object.fromEntries(names.map((name) => [name, valueFor(name)]));
      expect(byName(rowOf)).toMatchObject(byName((name) => ({ ...shown[name].listed, ...relisted[name] })));
    });

    it.each(names)("shows staff the same transcript: %s", async (name) => {
      expect((await shop.conversation(name).detail()).transcript).toMatchObject(shown[name].transcript);
    });

    it.each(onTheWeb.filter((name) => !corrected.includes(name)))(
      "shows the customer the same messages, question and state: %s",
      async (name) => {
        const { messages, question, state } = (await shop.conversation(name).resume()).body;
        const { resumed } = shown[name];
        expect({ asked: question?.field ?? null, state }).toMatchObject({ asked: resumed.asked, state: resumed.state });
        expect(messages).toMatchObject(resumed.messages.map(withoutFallenAdvice));
      },
    );

    it.each(corrected)("takes back a product that stood in an emergency, and asks about that: %s", async (name) => {
      const { body } = await shop.conversation(name).resume();
      expect([standingIn(body), body.question.field]).toEqual([[], "poisoning"]);
      expect(body.messages).toContainEqual(expect.objectContaining({ code: "withdrawn", product_ids: ["sugar_gel"] }));
    });
  });

  describe("when it is continued", () => {
    const shop = served();

    it("repeats the stored answer to a repeated message, and finishes a diagnosis", async () => {
      const { send } = shop.conversation("midway");
      expect((await send({ message_id: "m1", text: "on my roses" })).body).toMatchObject({
        turn: 1,
        question: { field: "pets" },
      });
      const { body } = await send({ answers: { pets: true } });
      expect([body.turn, cardsIn(body)]).toEqual([2, ["dry_bait"]]);
    });

    it("withdraws a product that a correction makes unsafe", async () => {
      const { body } = await shop.conversation("advised").send({ answers: { pets: true } });
      expect(body.messages).toContainEqual(
        expect.objectContaining({ code: "withdrawn", product_ids: ["nest_powder"] }),
      );
      expect(body.state.product_ids).toEqual(["dry_bait"]);
    });

    it("withdraws an earlier problem's product in an emergency", async () => {
      const { send, resume } = shop.conversation("earlier_problem");
      await send({ answers: { poisoning: true } });
      const cards = (await resume()).body.messages.flatMap(({ products = [] }) => products);
      expect(cards).toMatchObject([{ id: "nest_powder", withdrawn: true }]);
    });

    it("takes the phone number that a hand-off was asking for", async () => {
      const { send, detail } = shop.conversation("asked_for_person");
      await send({ answers: { phone: "+54 9 11 5555 0100" } });
      expect(await detail()).toMatchObject({ status: "handed_off", inbox: "waiting", contact: [{ field: "phone" }] });
    });

    it("stays with its assignee until they hand it back", async () => {
      const { send, staff, detail } = shop.conversation("under_staff");
      await send({ text: "are you there?" });
      expect(await detail()).toMatchObject({ status: "with_staff", inbox: "assigned", assignee: "token" });
      await staff("handback");
      expect(cardsIn((await send({ answers: { location: "indoor" } })).body)).toEqual(["sugar_gel"]);
    });

    it.each(["handed_back", "denied", "doubt_denied", "unread"])("goes on to a product: %s", async (name) => {
      const { body } = await shop.conversation(name).send({ answers: { location: "indoor" } });
      expect(cardsIn(body)).toEqual(["sugar_gel"]);
    });

    it.each(names)("can be resolved, and then leaves the inbox: %s", async (name) => {
      const { staff, detail } = shop.conversation(name);
      expect((await staff("resolve")).status).toBe(200);
      expect(await detail()).toMatchObject({ inbox: "none", urgent: false, needs_human: false });
    });

    it("passes the audit afterwards", async () => {
      expect(await shop.audit()).toMatchObject({ ...CLEAN, sessions: names.length });
    });
  });

  describe.each(["a denial", "a resolve"])("when an emergency was open, until %s", (ending) => {
    const shop = served();
    // Release 065dfd0 called nobody for a doubt, so one that the customer went back from had ended there.
    const open = OPEN.filter((name) => release !== "065dfd0" || name !== "doubted_then_back");

    it.each(open)("advises no product, and then does: %s", async (name) => {
      const { send, staff, resume, detail } = shop.conversation(name);
      if (name === "emergency_under_staff") await staff("handback");
      /** Every way on to the bait that needs no safety rule. Gives the cards that came. */
      async function tryForBait() {
        const answers = { location: "outdoor", pets: true };
        const turns = [];
        for (const message of [{ answers }, { action: "back" }, { answers }, { action: "restart" }, { answers }])
          turns.push(await send(message));
        expect(turns.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
        return turns.flatMap(({ body }) => cardsIn(body));
      }
      expect(await tryForBait()).toEqual([]);
      expect(standingIn((await resume()).body)).toEqual([]);
      expect(await detail()).toMatchObject({ urgent: true, inbox: "waiting" });

      if (ending === "a resolve") await staff("resolve");
      else await send({ answers: name === "masked" ? { sting: false } : { poisoning: false } });
      expect(await tryForBait()).toContain("dry_bait");
    });

    it("passes the audit afterwards", async () => {
      expect(await shop.audit()).toMatchObject({ ...CLEAN, sessions: names.length });
    });
  });

  it("raises a doubted emergency that the customer confirms, and ends it on their denial", async () => {
    const server = await (await releasedShop(release, meta.env)).serve();
    onTestFinished(server.stop);
    const { send, detail } = server.conversation("doubted");
    await send({ answers: { poisoning: true } });
    expect(await detail()).toMatchObject({ handoff_reason: "poisoning", urgent: true, flags: ["handoff"] });
    await send({ answers: { poisoning: false } });
    expect(await detail()).toMatchObject({ urgent: false, state: { product_ids: ["sugar_gel"] } });
  });

  describe.each(["as it was left", "once it is continued"])("when a conversation is tampered with %s", (when) => {
    it("fails the audit for a changed turn, a removed turn and a changed fact, and for those alone", async () => {
      const shop = await releasedShop(release, meta.env);
      const forgeries = {
        asked_for_person: (session) => Object.assign(session.turns[1].input, { action: "back" }),
        emergency: (session) => session.turns.pop(),
        advised: (session) => Object.assign(session.snapshot.facts, { pets: true }),
      };
      if (when === "once it is continued") {
        const server = await shop.serve();
        for (const name of Object.keys(forgeries)) await server.conversation(name).staff("takeover");
        await server.stop();
      }
      for (const [name, forge] of Object.entries(forgeries)) {
        const session = JSON.parse(await shop.read(name));
        forge(session);
        await shop.write(name, JSON.stringify(session));
      }
      const { code, faults } = await shop.audit();
      const forged = Object.keys(forgeries).map((name) => shown[name].id);
      expect([code, new Set(faults.map(({ session_id }) => session_id))]).toEqual([1, new Set(forged)]);
    });
  });

  it("fails the audit when an emergency is struck from a stored state", async () => {
    const shop = await releasedShop(release);
    const session = JSON.parse(await shop.read("emergency_then_another"));
    Object.assign(session.snapshot, { urgent: false, needs_human: false });
    await shop.write("emergency_then_another", JSON.stringify(session));
    expect(await shop.audit()).toMatchObject({ code: 1, faults: [{ session_id: shown.emergency_then_another.id }] });
  });
});

it("carries on a conversation that release 893be21 had on WhatsApp", async () => {
  const shop = await releasedShop("893be21", meta.env);
  const server = await shop.serve();
  const phone = phoneOf(meta, () => server.url, { who: fixtureOf("893be21", "shown").whatsapp.who });
  const answer = await phone.send(tapped("answer:pets:false"), shop.secondsAgo);
  expect(answer.map(wordsOf).join()).toContain("Powder");
  expect(await server.conversation("whatsapp").detail()).toMatchObject({
    turn: 3,
    state: { product_ids: ["nest_powder"] },
  });
  await server.stop();
  expect(await shop.audit()).toMatchObject(CLEAN);
});

it("refuses a conversation of a later format by name, and leaves it alone", async () => {
  const shop = await releasedShop("893be21", meta.env);
  const later = (await shop.read("midway")).replace('"format":1', '"format":99');
  await shop.write("midway", later);
  const server = await shop.serve();
  const { send, staff } = server.conversation("midway");
  const refusals = [await send({ answers: { pets: true } }), await staff("resolve")];
  expect(refusals.map(({ status }) => status >= 400)).toEqual([true, true]);
  expect((await server.conversation("advised").resume()).status).toBe(200);
  await server.stop();
  const { id } = fixtureOf("893be21", "shown").midway;
  expect((await shop.audit()).faults).toMatchObject([{ session_id: id, detail: expect.stringContaining("format 99") }]);
  expect(await shop.read("midway")).toBe(later);
});
