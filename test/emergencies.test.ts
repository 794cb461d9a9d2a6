import { describe, expect, it } from "vitest";
import { codesOf } from "./support/customer.ts";
import { cardsIn, edited, GARDEN, openShop, TO_BAIT, TO_TRAPS } from "./support/garden.ts";

const CRY = "my toddler swallowed the bait";
const STING = "stung and cannot breathe";

const TRIAGE = {
  "flows.yaml": `format: 1
name: Triage
languages: [en]
start: leak
fields:
  leak: { type: boolean, label: Leak }
  gas: { type: boolean, label: Gas }
  rent: { type: boolean, label: Rent }
  burnt: { type: boolean, label: Burnt }
guards:
  - { when: { rent: true }, to: landlord, example_message: I rent it }
  - { when: { burnt: true }, to: first_aid, example_message: I burnt my hand }
nodes:
  leak: { ask: leak, text: Leak?, next: tape, example_message: it drips }
  tape: { recommend: [tape], next: gas }
  gas:
    ask: gas
    text: Gas?
    edges:
      - { when: { gas: true }, to: get_out, example_message: it smells }
      - { otherwise: true, to: done, example_message: no smell }
  done: { say: Done. }
  first_aid: { say: cool-it, next: burn }
  burn: { handoff: burn, urgent: true, text: burn-line }
  get_out: { handoff: gas, urgent: true, text: gas-line }
  landlord: { handoff: landlord }
`,
  "products.yaml": "- { id: tape, name: Tape }",
};

describe("a cry", () => {
  it("is heard under an ordinary guard that comes first in the file", async () => {
    const first =
      "guards:\n  - { when: { treatment_failed: true }, to: refer_failed_treatment, example_message: again }\n";
    const customer = await (await openShop(edited(GARDEN, "flows.yaml", "guards:\n", first))).visitor();
    await customer.tell("it did not work", { treatment_failed: true });
    const turn = await customer.tell(CRY, { poisoning: true });
    expect([codesOf(turn), turn.state.handoff_reason]).toEqual([["emergency"], "poisoning"]);
    expect(await customer.calls()).toEqual(["treatment_failed", "poisoning"]);
  });

  it.each([
    ["resolved", ["resolve"]],
    ["still open", []],
    ["with staff", ["takeover"]],
  ])("of a second kind gets its own text and reason, when the first is %s", async (_, actions) => {
    const shop = await openShop();
    const alone = await (await shop.visitor()).tell(STING, { sting_reaction: true });
    const customer = await shop.visitor();
    await customer.tell(CRY, { poisoning: true });
    for (const action of actions) await customer.staff(action);
    const turn = await customer.tell(STING, { sting_reaction: true });
    expect(turn.messages).toEqual(alone.messages);
    expect(turn.state).toMatchObject({ handoff_reason: "sting_reaction", path: ["sting_emergency"] });
    expect(await customer.calls()).toEqual(["poisoning", "sting_reaction"]);
  });

  it("of two kinds in one message gets both texts, and staff both reasons", async () => {
    const customer = await (await openShop()).visitor();
    const turn = await customer.tell("both", { poisoning: true, sting_reaction: true });
    expect([codesOf(turn), turn.state.handoff_reason]).toEqual([["emergency", "emergency"], "poisoning"]);
    expect((await customer.calls()).sort()).toEqual(["poisoning", "sting_reaction"]);
  });

  it("gets the first aid that stands between its guard and its hand-off, under another guard and under staff", async () => {
    const customer = await (await openShop(TRIAGE, "")).visitor({ rent: true });
    await customer.staff("takeover");
    const { messages } = await customer.tell("burnt", { burnt: true });
    expect(messages.slice(1).map(({ text }) => text)).toEqual(["cool-it", "burn-line"]);
  });

  it("that the flow's own question brings out is heard under an ordinary guard", async () => {
    const customer = await (await openShop(TRIAGE, "")).visitor({ leak: true, rent: true });
    expect(codesOf(await customer.tell("it smells of gas", { gas: true }))).toContain("emergency");
    expect(await customer.calls()).toEqual(["landlord", "gas"]);
  });
});

describe.each([
  ["certain", true],
  ["in doubt", false],
])("after a cry that is %s", (_, certain) => {
  async function afterCry() {
    const customer = await (await openShop()).visitor(TO_BAIT);
    await customer.tell(CRY, { poisoning: true }, certain);
    return customer;
  }

  it.each([
    ["Back", [{ action: "back" }]],
    ["Back twice", [{ action: "back" }, { action: "back" }]],
    ["Another problem", [{ action: "restart" }]],
    ["removing the answer", [{ answers: { poisoning: null } }]],
    ["I don't know", [{ answers: { poisoning: "unsure" } }]],
    ["asking for a person and leaving", [{ action: "handoff" }, { action: "back" }, { action: "retry" }]],
  ])("%s brings no product, until the customer denies it", async (_, moves) => {
    const customer = await afterCry();
    for (const move of moves) await customer.send(move);
    const turn = await customer.press(TO_BAIT);
    expect([cardsIn(turn), await customer.standing(), turn.question.field]).toEqual([[], [], "poisoning"]);
    expect([codesOf(turn).at(-1), turn.emergency_line.text]).toEqual(["emergency", turn.messages.at(-2).text]);
    expect((await customer.ask("how_to_apply", "dry_bait")).messages.map(({ kind }) => kind)).not.toContain("faq");
    expect((await customer.detail()).urgent).toBe(true);

    const denied = await customer.press({ poisoning: false });
    expect([denied.state.product_ids, denied.emergency_line]).toEqual([["dry_bait"], undefined]);
    expect((await customer.detail()).urgent).toBe(false);
  });

  it("a resolve by staff lets the customer go on to a product, and a hand-back does not", async () => {
    const customer = await afterCry();
    await customer.act("restart");
    await customer.press(TO_TRAPS);
    await customer.staff("takeover");
    expect((await customer.staff("handback")).state.product_ids).toEqual([]);
    expect((await customer.staff("resolve")).state.product_ids).toEqual(["rat_trap", "rat_mesh"]);
  });

  it("an earlier problem's cards stay struck through Back, and stand again with the denial", async () => {
    const customer = await (await openShop()).visitor(TO_TRAPS);
    await customer.act("restart");
    await customer.press({ pest: "ants" });
    await customer.tell(CRY, { poisoning: true }, certain);
    await customer.act("back");
    expect(await customer.standing()).toEqual([]);
    await customer.press({ poisoning: false });
    expect(await customer.standing()).toEqual(["rat_trap", "rat_mesh"]);
  });
});

it("does not take an older no, that Back brings back, for a denial", async () => {
  const customer = await (await openShop()).visitor({ ...TO_BAIT, poisoning: false });
  await customer.tell(CRY, { poisoning: true });
  const { state, question } = await customer.act("back");
  expect([state.facts.poisoning, state.product_ids, question.field]).toEqual([false, [], "poisoning"]);
});

it("needs a denial for each of two emergencies", async () => {
  const customer = await (await openShop()).visitor(TO_BAIT);
  await customer.tell("both", { poisoning: true, sting_reaction: true });
  expect((await customer.press({ poisoning: false })).state).toMatchObject({ product_ids: [], emergency: "raised" });
  expect((await customer.press({ sting_reaction: false })).state.product_ids).toEqual(["dry_bait"]);
});

it("holds an emergency that a question of the flow led to, until that question is answered otherwise", async () => {
  const customer = await (await openShop(TRIAGE, "")).visitor({ leak: true });
  await customer.press({ gas: true });
  const back = await customer.act("back");
  expect([back.question.field, back.state.emergency, await customer.standing()]).toEqual(["gas", "raised", []]);
  expect((await customer.press({ gas: false })).state).toMatchObject({ status: "completed", product_ids: ["tape"] });
});

it("raises a resolved emergency again when it is said again, and not for other words", async () => {
  const customer = await (await openShop()).visitor();
  await customer.tell(CRY, { poisoning: true });
  await customer.staff("resolve");
  await customer.say("thank you", { route: "smalltalk" });
  expect(await customer.detail()).toMatchObject({ urgent: false, inbox: "waiting" });
  await customer.tell(CRY, { poisoning: true });
  expect(await customer.calls()).toEqual(["poisoning", "follow_up", "poisoning"]);
});
