import { expect, it } from "vitest";
import { scriptedModel } from "#model";
import { versionOf } from "../../../test/support/shop.ts";
import { tableShop } from "../../../test/support/table-shop.ts";
import { timedShop } from "../../../test/support/timed-shop.ts";
import { readCases } from "./cases/read-cases.ts";
import { runEvalCase } from "./cases/run-case.ts";
import { playConversation } from "./play/play-conversation.ts";
import { readConversations } from "./play/read-conversations.ts";

/** Takes any message for a yes to the question. */
const model = scriptedModel(({ text, asked }) => ({
  route: "diagnose",
  updates: [{ field: asked.field, value: true, quote: text, certain: true }],
}));

function runCase(sources, written: object) {
  const version = versionOf(sources);
  return runEvalCase("shop", version, model, readCases(JSON.stringify(written), version).cases[0]);
}

function play(sources, written: object) {
  const version = versionOf(sources);
  return playConversation("shop", version, model, readConversations(JSON.stringify(written), version).conversations[0]);
}

it("opens a case at a sign that the table would not ask first", async () => {
  const sources = tableShop(undefined, ['"Sticky?"', '"Is the {{ colour }} part sticky?"']);
  const written = {
    text: "like glue",
    facts: { colour: "green" },
    asked: "sticky",
    expect: { facts: { sticky: true } },
  };
  expect(await runCase(sources, written)).toMatchObject({ verdict: "right", question: "Is the Green part sticky?" });
});

it("opens a case in its month, and does not blame the message for the month", async () => {
  const inJuly = { text: "two carp", facts: { month: 7, cloudy: false }, expect: { facts: { fish: true } } };
  expect(await runCase(timedShop(), inJuly)).toMatchObject({ verdict: "right", question: "Fish?" });
  const inNone = { text: "like soup", expect: { facts: { cloudy: true } } };
  expect(await runCase(timedShop(), inNone)).toMatchObject({ verdict: "right" });
});

it("plays a conversation through a wait, in its month", async () => {
  const written = { month: 7, replies: { cloudy: ["like soup", "no"], fish: "two carp" }, expect: { node: "shade" } };
  expect(await play(timedShop(), written)).toMatchObject({ outcome: "right", smooth: true });
});

it("refuses a month that is none", () => {
  const written = { month: "July", opening: "hello", expect: { node: "done" } };
  expect(readConversations(JSON.stringify(written), versionOf(timedShop())).faults).toHaveLength(1);
});
