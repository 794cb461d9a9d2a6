import { describe, expect, it } from "vitest";
import { codesOf } from "./support/customer.ts";
import { GARDEN, LINE, openShop, TO_BAIT, TO_TRAPS } from "./support/garden.ts";

/** The clock of these tests stands on a Tuesday at midnight. */
const CLOSED = `${LINE}hours: { tue: "09:00-13:00" }`;

describe("a request for a person", () => {
  it.each([
    [
      "a message with a fact in it",
      (customer) => customer.tell("in the kitchen, I await your answer", { location: "indoor" }),
    ],
    [
      "a referral that comes and goes",
      (customer) =>
        customer
          .press({ termite_signs: true })
          .then(() => customer.press({ termite_signs: false, location: "indoor" })),
    ],
    ["a correction", (customer) => customer.press({ location: "indoor" })],
    [
      "a correction that is taken back",
      (customer) => customer.press({ location: "indoor" }).then(() => customer.act("back")),
    ],
  ])("goes on through %s", async (_, move) => {
    const customer = await (await openShop()).visitor({ pest: "ants", location: "outdoor" });
    await customer.act("handoff");
    expect(await move(customer)).toMatchObject({
      state: { status: "handed_off" },
      question: { field: "contact_name" },
    });
    const left = await customer.act("retry");
    expect([codesOf(left), left.question.field]).toEqual([["handoff_left"], "behaviour"]);
  });

  it("passes such a message on to staff", async () => {
    const customer = await (await openShop()).visitor();
    await customer.act("handoff");
    expect(codesOf(await customer.tell("they are ants", { pest: "ants" }))).toEqual(["passed_on"]);
    expect(await customer.detail()).toMatchObject({ unread: 1, state: { facts: { pest: "ants" } } });
  });
});

it("says that a referral has ended, when a new fact lets the bot go on", async () => {
  const customer = await (await openShop()).visitor({ pest: "unsure" });
  const turn = await customer.tell("I await your answer, they are ants", { pest: "ants" });
  expect([codesOf(turn)[0], turn.contact.length, (await customer.detail()).inbox]).toEqual([
    "handoff_left",
    3,
    "waiting",
  ]);
});

describe("after staff have replied", () => {
  async function answered(settings?: string) {
    const customer = await (await openShop(GARDEN, settings)).visitor();
    await customer.act("handoff");
    await customer.staff("replies", { text: "Hello" });
    return customer;
  }

  it.each([
    ["in its box", (customer) => customer.press({ contact_email: "ana@example.com" })],
    ["as a message, with no model", (customer) => customer.say(" ana@example.com ")],
  ])("the customer can still leave an address, %s", async (_, give) => {
    const customer = await answered();
    const offered = async () => (await customer.reopen()).contact.map(({ field }) => field);
    expect(await offered()).toEqual(["contact_name", "contact_phone", "contact_email"]);
    expect((await give(customer)).state).toMatchObject({
      status: "with_staff",
      facts: { contact_email: "ana@example.com" },
    });
    expect(await offered()).toEqual(["contact_name", "contact_phone"]);
  });

  it("a customer who writes out of hours is told when, once, and may go on with the bot", async () => {
    const customer = await answered(CLOSED);
    const turn = await customer.tell("now I have rats", { pest: "rats" });
    expect(turn.messages.at(-1)).toMatchObject({ code: "closed", opens_at: "2030-01-01T09:00:00Z" });
    expect(codesOf(await customer.tell("hello?", {}))).toEqual([]);
    expect(turn.offers[0].options.map(({ action }) => action)).toEqual(["retry", "restart"]);
    expect((await customer.act("restart")).question.field).toBe("pest");
    expect((await customer.press(TO_TRAPS)).state.product_ids).toEqual(["rat_trap", "rat_mesh"]);
    expect(await customer.detail()).toMatchObject({ inbox: "assigned", unread: 3 });
  });
});

describe("the inbox", () => {
  const back = { action: "back" };
  it.each([
    ["loses a request that was left", [{ action: "handoff" }, back], "helped", "none"],
    ["loses a referral that was corrected", [{ answers: { termite_signs: true } }, back], "helped", "none"],
    ["keeps a request whose customer was not helped", [{ action: "handoff" }, back], "not_helped", "waiting"],
    [
      "keeps another problem's referral",
      [{ answers: { termite_signs: true } }, { action: "restart" }],
      "helped",
      "waiting",
    ],
    [
      "keeps a customer who left a number",
      [{ action: "handoff" }, { answers: { contact_phone: "11 5555-0100" } }, { action: "retry" }],
      "helped",
      "waiting",
    ],
    [
      "keeps an emergency that was denied",
      [{ answers: { poisoning: true } }, { answers: { poisoning: false } }],
      "helped",
      "waiting",
    ],
  ])("%s, once they have finished with the bot", async (_, moves, verdict, inbox) => {
    const customer = await (await openShop()).visitor();
    for (const move of moves) await customer.send(move);
    await customer.press(TO_BAIT);
    await customer.act(verdict);
    expect((await customer.detail()).inbox).toBe(inbox);
  });
});
