import { expect, it } from "vitest";
import { playEvents, runTests } from "#harness";
import { codesOf } from "./support/customer.ts";
import { RETEST_SHOP } from "./support/retest-shop.ts";
import { versionOf } from "./support/shop.ts";

const LOW = { type: "answer", answers: { volume: 10_000, pets: false, ta: 60 } };
const SELL_OUT = { type: "product", change: "sell_out", product: "bicarb" };
const play = (...events) => playEvents("shop", versionOf(RETEST_SHOP), events, { language: "en", narration: "en" });

it("calls a person, and does not wait, when the step before a wait has no product to give", async () => {
  const turn = await play(SELL_OUT, LOW);
  expect(turn.state).toMatchObject({ status: "handed_off", handoff_reason: "product_unavailable" });
  expect(codesOf(turn).filter((code) => code !== "narration")).toEqual(["sold_out", "handoff"]);
});

it("goes on waiting when the product sells out after it was advised", async () => {
  expect((await play(LOW, SELL_OUT)).state).toMatchObject({ status: "waiting", handoff_reason: null });
});

it("passes the generated tests of a flow whose product before a wait is sold out", async () => {
  const products = RETEST_SHOP["products.yaml"].replace("grams: 1000", "grams: 1000, in_stock: false");
  const sources = { ...RETEST_SHOP, "products.yaml": products };
  const { cases } = await runTests("shop", versionOf(sources), sources);
  expect(cases.filter(({ kind, passed }) => !passed && kind !== "sequence")).toEqual([]);
});
