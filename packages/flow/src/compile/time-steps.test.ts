import { expect, it } from "vitest";
import { compile } from "../index.ts";

const HOUR = 3_600_000;
const compiled = (nodes: string, more = "") =>
  compile({ "flows.yaml": `{ format: 1, name: x, start: a, ${more} nodes: { ${nodes}, end: { say: Bye } } }` });
const codesOf = (nodes: string) => compiled(nodes).findings.map(({ code }) => code);

it.each([
  ["90s", HOUR / 40],
  ["30m", HOUR / 2],
  ["24h", 24 * HOUR],
  ["1.5 hours", 1.5 * HOUR],
  ["14d", 336 * HOUR],
  ["2 Semanas", 336 * HOUR],
])("reads a wait of %s", (text, duration) => {
  expect(compiled(`a: { wait: ${text}, next: end }`).version.flow.nodes.get("a").duration).toBe(duration);
});

it.each(["24", "0h", "-1d", "366d", "1 month", "tomorrow"])("refuses a wait of %s", (text) => {
  expect(codesOf(`a: { wait: ${text}, next: end }`)).toEqual(["schema/not-a-duration"]);
});

it.each([
  ["a: { wait: 1h }", "schema/wait-at-end"],
  ["a: { say: Hi, next: end, feedback_after: 1d }", "schema/nothing-to-ask-later"],
  ["a: { say: Hi, result: resolved, feedback_after: 1d }", "schema/nothing-to-ask-later"],
  ["a: { handoff: x, feedback_after: 1d }", "schema/nothing-to-ask-later"],
  ["a: { wait: 1h, next: { to: a, at_most: 2, then: end } }", "cycle/nothing-asked"],
  ["a: { ask: month, text: When?, next: end }", "unknown-field/supplied"],
])("refuses %s", (nodes, code) => {
  expect(codesOf(nodes)).toEqual([code]);
});

it("supplies the month only to a flow that reads it and has none of its own", () => {
  const monthOf = (text: string, more?: string) =>
    compiled(`a: { say: "${text}" }`, more).version.flow.fields.get("month");
  expect(monthOf("It is {{ month }}").supplied).toBe(true);
  expect(monthOf("Write `{{ month }}`")).toBeUndefined();
  expect(monthOf("It is {{ month }}", "fields: { month: { type: text } },")).toMatchObject({ type: "text" });
});
