import { expect, it } from "vitest";
import { check, readGoldens } from "#flow";
import { versionOf } from "../../../../test/support/shop.ts";
import { timedShop } from "../../../../test/support/timed-shop.ts";
import { Rehearsal } from "../rehearsal.ts";
import { runGolden } from "./run-golden.ts";

const sourcesWith = (conversation: object) => ({
  ...timedShop(),
  "tests/time.yaml": JSON.stringify([{ name: "It", ...conversation }]),
});

async function failureOf(conversation: object) {
  const sources = sourcesWith(conversation);
  const version = versionOf(sources);
  const results = readGoldens(version, sources).goldens.map((it) => runGolden(it, new Rehearsal("shop", version)));
  const [result] = await Promise.all(results);
  return result?.passed ? null : result?.failure;
}

const CLEAR = { answers: { cloudy: false } };
const CLOUDY = { answers: { cloudy: true }, expect: { status: "waiting" } };

it.each([
  ["opens in January", { turns: [{ expect: { facts: {} } }, { ...CLEAR, expect: { facts: { month: 1 } } }] }],
  ["opens in its month", { month: 7, turns: [{ ...CLEAR, expect: { current_node: "stock" } }] }],
  ["goes on early", { turns: [CLOUDY, { action: "go_on", expect: { current_node: "water" } }] }],
  [
    "adds up the time that passes",
    {
      turns: [
        CLOUDY,
        { action: "remind" },
        { answers: { "reminder:email": "ana@example.com" } },
        { wait: "23h", expect: { status: "waiting" } },
        { wait: "1h", expect: { status: "active", current_node: "water" } },
      ],
    },
  ],
  [
    "answers later, and begins another problem in a later month",
    {
      month: 8,
      turns: [
        { answers: { cloudy: false, fish: true } },
        { wait: "5 weeks", expect: { current_node: "shade" } },
        { action: "helped", expect: { result: "resolved" } },
        { action: "restart" },
        { ...CLEAR, expect: { current_node: "done", facts: { month: 9 } } },
      ],
    },
  ],
])("a golden conversation %s", async (_, conversation) => expect(await failureOf(conversation)).toBeNull());

it("tells where the month belongs", async () => {
  expect(await failureOf({ answers: { month: 7 }, turns: [CLOUDY] })).toContain("the month is no answer");
});

it.each([{ month: 13, turns: [CLOUDY] }, { turns: [{ wait: "a while" }] }, { turns: [{ ...CLOUDY, wait: "1d" }] }])(
  "refuses %j",
  (conversation) => {
    const errors = check(sourcesWith(conversation)).findings.filter(({ severity }) => severity === "error");
    expect(errors.map(({ file }) => file)).toEqual(["flows/shop/tests/time.yaml"]);
  },
);
