import { expect, it } from "vitest";
import { check } from "#flow";
import { playEvents } from "#harness";
import { RETEST_SHOP } from "./support/retest-shop.ts";
import { versionOf } from "./support/shop.ts";
import { tableShop } from "./support/table-shop.ts";

const version = versionOf(RETEST_SHOP);
const answer = (answers) => ({ type: "answer", answers });
const [GO_ON, BACK, RESTART] = ["go_on", "back", "restart"].map((action) => ({ type: "action", action }));
const change = (kind: string) => ({ type: "product", change: kind, product: "bicarb" });
const FIRST_LAP = [answer({ volume: 10_000, pets: false, ta: 60 }), GO_ON];

async function after(...events) {
  const turn = await playEvents("shop", version, [...FIRST_LAP, ...events], { language: "en", narration: "en" });
  const said = turn.messages.filter(({ role, code }) => role === "bot" && code !== "narration");
  const stateOf = (card) => ["done", "replaced", "withdrawn"].find((flag) => card[flag]) ?? "current";
  return {
    ...turn,
    cards: said.flatMap(({ products = [] }) => products.map((card) => `${card.id} ${stateOf(card)}`)),
    doses: said.flatMap(({ workings = [] }) => workings.flatMap(({ value }) => value ?? [])),
    codes: said.flatMap(({ code }) => (["withdrawn", "restored", "never_together"].includes(code) ? code : [])),
  };
}

it("accepts a limited dose that leads back after a wait", () => {
  expect(check(RETEST_SHOP).findings.filter(({ code }) => code.startsWith("cycle"))).toEqual([]);
});

it.each([
  ["while the reading is asked again", [], [], []],
  ["when the next reading is fine", [answer({ ta: 110 })], [], []],
  ["when the product sells out", [change("sell_out")], [], []],
  ["in another problem", [RESTART, answer({ pets: false, ta: 110 })], [], []],
  ["beside the next dose", [answer({ ta: 80 })], ["bicarb current"], [400]],
  ["beside the same dose again", [answer({ ta: 60 })], ["bicarb current"], [800]],
  ["after two laps", [answer({ ta: 80 }), GO_ON], ["bicarb done"], []],
])("neither withdraws nor offers a past lap's dose %s", async (_, events, cards, doses) => {
  expect(await after(...events)).toMatchObject({ cards: ["bicarb done", ...cards], doses, codes: [] });
});

it.each([
  ["a recall", change("recall")],
  ["an emergency", answer({ ill: true })],
  ["a danger", answer({ pets: true })],
  ["a reading that sets off a guard", answer({ ta: 350 })],
  ["a correction of what its dose rested on", answer({ volume: 5_000 })],
])("withdraws a past lap's product after %s", async (_, event) => {
  expect(await after(event)).toMatchObject({ cards: ["bicarb withdrawn"], doses: [], codes: ["withdrawn"] });
});

it("keeps from it a product that it must never go with, also once a later dose of it is corrected away", async () => {
  for (const events of [[], [answer({ ta: 80 })]]) {
    const { state, codes } = await after(...events, answer({ ta: 200 }));
    expect([state.product_ids, codes.at(-1)]).toEqual([[], "never_together"]);
  }
});

it("takes a dose as done when its wait ends under staff, where the way back is not announced", async () => {
  const events = [answer({ ta: 80 }), { type: "staff", action: "takeover" }, { type: "time", seconds: 86_400 }];
  expect(await after(...events)).toMatchObject({ cards: ["bicarb done", "bicarb done"], doses: [], codes: [] });
});

it("asks later about a past lap's product", async () => {
  const { snapshot } = await after(answer({ ta: 110 }));
  expect(snapshot.follow_ups).toMatchObject([{ node: "fine", product_ids: ["bicarb"] }]);
});

it("no longer asks about a product that had sold out, once it is recalled", async () => {
  const twoWeeks = { type: "time", seconds: 14 * 86_400 };
  const events = [
    answer({ colour: "green", spots: false, sticky: true, size: 2, places: ["bud"] }),
    { ...change("sell_out"), product: "soap" },
    twoWeeks,
  ];
  const asked = async (...more) => {
    const { offers = [] } = await playEvents("shop", versionOf(tableShop()), [...events, ...more], {
      language: "en",
      narration: "en",
    });
    return offers.map(({ kind }) => kind);
  };
  expect([await asked(), await asked({ ...change("recall"), product: "soap" })]).toEqual([["feedback"], []]);
});

it("holds a dose as done when the wait ends while a doubt is open", async () => {
  const doubt = { type: "write", read: "in_doubt", facts: { volume: 12_000 } };
  const { cards, codes } = await after(answer({ ta: 80 }), doubt, { type: "time", seconds: 86_400 });
  expect([cards, codes]).toEqual([["bicarb done", "bicarb done"], []]);
});

it("offers the dose again once Back has undone the way back", async () => {
  const { state, cards, codes } = await after(BACK);
  expect([state.status, state.product_ids, cards.at(-1), codes]).toEqual(["waiting", ["bicarb"], "bicarb current", []]);
});

it("offers a dose that leads straight back until the next reading, and never withdraws it", async () => {
  const flow = RETEST_SHOP["flows.yaml"]
    .replace("grams }, next: rest", "grams }, next: { to: ta, at_most: 3, then: person }")
    .replace("dose: { gt: 0, lte: 20000 }, pets", "pets");
  const straight = versionOf({ ...RETEST_SHOP, "flows.yaml": flow });
  const seen = async (...readings) => {
    const events = readings.map((ta) => answer({ volume: 10_000, pets: false, ta }));
    const { messages } = await playEvents("shop", straight, events, { language: "en", narration: "en" });
    expect(messages.map(({ code }) => code)).not.toContain("withdrawn");
    return messages.flatMap(({ products = [] }) => products.map(({ withdrawn, done }) => done ?? withdrawn ?? false));
  };
  expect([await seen(60), await seen(60, 80), await seen(60, 110)]).toEqual([[false], [true, false], [true]]);
});
