import { expect, it } from "vitest";
import { check } from "#flow";
import { CLAIMS, everyCheck } from "../../../../test/support/claims.ts";
import { versionOf } from "../../../../test/support/shop.ts";
import { runTests } from "../run-tests.ts";

const rulesWith = (from: string, to: string) =>
  check({ "flows.yaml": CLAIMS["flows.yaml"].replace(from, to) }).findings.flatMap(({ rule, severity }) =>
    severity === "error" ? rule : [],
  );

it.each([
  ["a failed call that no edge takes", "      - { otherwise: true, to: person }\n", "", "dead-end"],
  [
    "a gap in a count",
    "{ otherwise: true, to: done }",
    "{ when: { count: { group: checks, is: bad, lt: 1 } }, to: done }",
    "dead-end",
  ],
  ["an outcome that approves", "to: story }", "to: story, outcome: { approved: true } }", "bad-outcome"],
  ["a question for a filled field", "ask: story", "ask: amount", "schema"],
  ["two steps that fill one field", "into: [covered, amount]", "into: [covered, amount, approved]", "schema"],
  ["evidence that is no text", "evidence: [story]", "evidence: [gift]", "schema"],
  ["an approval that is no boolean", "approved: { type: boolean", "approved: { type: text", "schema"],
])("finds %s", (_, from, to, rule) => expect(new Set(rulesWith(from, to))).toEqual(new Set([rule])));

it("tests every edge past approvals, calls and assessments, and golden conversations that resolve them", async () => {
  const golden = (approved: object) => ({
    name: JSON.stringify(approved),
    turns: [
      { answers: { order: "A-17", story: "It broke." } },
      { resolve: { covered: true, amount: 40 } },
      { resolve: everyCheck("fine"), expect: { status: "waiting_approval" } },
      { resolve: approved, expect: { current_node: "done" } },
    ],
  });
  const sources = {
    ...CLAIMS,
    "tests/claims.yaml": JSON.stringify([golden({ approved: true }), golden({ approved: true, covered: false })]),
  };
  expect(rulesWith("", "")).toEqual([]);
  const { edges, cases } = await runTests("shop", versionOf(sources), sources, {});
  expect(edges.covered).toBe(edges.total);
  expect(cases.filter(({ passed }) => !passed).map(({ name }) => name)).toEqual(['{"approved":true,"covered":false}']);
  expect(cases.some(({ kind }) => kind === "correction")).toBe(true);
});
