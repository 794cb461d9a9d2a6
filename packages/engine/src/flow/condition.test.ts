import { expect, it } from "vitest";
import { type Condition, holds, passes, type Test } from "./condition.ts";

const oneOf = (...values: (string | number | boolean)[]): Test => ({ kind: "one_of", values });

it.each<[Test, unknown, boolean]>([
  [oneOf("a", "b"), "b", true],
  [oneOf("a"), ["b", "a"], true],
  [oneOf(false), undefined, false],
  [oneOf(0), 0, true],
  [{ kind: "not", test: oneOf("a") }, "b", true],
  [{ kind: "not", test: oneOf("a") }, undefined, false],
  [{ kind: "not", test: oneOf("a") }, "unsure", false],
  [oneOf("a", "unsure"), "unsure", true],
  [{ kind: "known", known: false }, undefined, true],
  [{ kind: "known", known: false }, "unsure", true],
  [{ kind: "known", known: true }, false, true],
  [{ kind: "range", gt: 1, lte: 3 }, 1, false],
  [{ kind: "range", gt: 1, lte: 3 }, 3, true],
  [{ kind: "range", lt: 3 }, "unsure", false],
  [{ kind: "has", value: "a" }, ["a"], true],
  [{ kind: "has", value: "u" }, "unsure", false],
  [{ kind: "empty" }, [], true],
])("%j on %j is %s", (test, value, expected) => {
  expect(passes(test, value as never)).toBe(expected);
});

it("counts the members of a group that pass", () => {
  const two: Condition = { kind: "count", group: "g", fields: ["a", "b", "c"], test: oneOf(true), gte: 2 };
  expect(holds(two, { a: true, b: false })).toBe(false);
  expect(holds(two, { a: true, c: true })).toBe(true);
});

it("does not take a field called constructor for known", () => {
  expect(holds({ kind: "test", field: "constructor", test: { kind: "known", known: true } }, {})).toBe(false);
});
