import { expect, it } from "vitest";
import { check } from "#flow";
import { dialogue } from "../../../../test/support/dialogue.ts";
import { versionOf } from "../../../../test/support/shop.ts";

const inspection = (...edges: string[]) => ({
  "flows.yaml": `format: 1
name: Inspection
languages: [en]
start: notes
phrases: { not_assessed: Skipped }
fields:
  notes: { type: text, label: Notes }
  leaks: { type: boolean, label: Leaks, group: faults }
  rust: { type: boolean, label: Rust, group: faults }
  agreed: { type: boolean, label: Agreed }
nodes:
  notes: { ask: notes, text: What did you see?, next: read, example_message: all dry }
  read: { assess: { evidence: [notes], into: [faults] }, next: decide }
  decide:
    approve: agreed
    may_edit: [faults]
    edges:
${edges.map((edge) => `      - ${edge}`).join("\n")}
  unfit: { say: Unfit., report: [faults] }
  open: { say: Open., report: [faults] }
  fit: { say: Fit., next: details }
  details: { say: Details., report: [faults] }
  person: { handoff: inspection }
`,
});
const FAULTY = "{ when: { count: { group: faults, is: true, gte: 1 } }, to: unfit }";
const UNSURE = "{ when: { count: { group: faults, is: unsure, gte: 1 } }, to: open }";
const otherwise = (to: string) => `{ otherwise: true, to: ${to} }`;

/** What the customer is told, where the assessment of `rust` failed: each code, or else the flow's own text. */
function approved(edges: string[], { leaks = false, edits = {}, reasoned = ["leaks"] } = {}) {
  const talk = dialogue(versionOf(inspection(...edges)));
  talk.press({ notes: "It is dry." });
  const evidence = Object.fromEntries(reasoned.map((field) => [field, { quote: "", reason: "-" }]));
  talk.send({ type: "result", result: { node: "read", facts: { leaks, rust: "unsure" }, evidence, failed: true } });
  const { messages } = talk.send({ type: "result", result: { node: "decide", facts: { agreed: true, ...edits } } });
  return { said: [...new Set(messages.map(({ code, text }) => code ?? text))], rust: messages.at(-1).report?.[1].text };
}
const warnings = (edges: string[]) =>
  check(inspection(...edges)).findings.filter(({ rule }) => rule === "unfounded-conclusion").length;

it.each([
  ["what is left over", [FAULTY, otherwise("fit")]],
  ["a count of none", ["{ when: { count: { group: faults, is: true, lt: 1 } }, to: fit }", otherwise("unfit")]],
  ["a test of one field", ["{ when: { rust: true }, to: unfit }", otherwise("fit")]],
  [
    "an edge for unsure that comes too late",
    [FAULTY, "{ when: { leaks: false }, to: fit }", UNSURE, otherwise("person")],
  ],
  ["an edge for unsure that lets some pass", [UNSURE.replace("gte: 1", "gte: 2"), FAULTY, otherwise("fit")]],
])("warns of a conclusion that passes over an unassessed field, and does not say it: %s", (_, edges) => {
  expect(approved(edges)).toEqual({ said: ["no_conclusion"], rust: "Skipped" });
  expect(warnings(edges)).toBeGreaterThan(0);
});

it("says a conclusion that no finding could change, and lists the field as not assessed", () => {
  expect(approved([FAULTY, otherwise("fit")], { leaks: true })).toEqual({ said: ["Unfit."], rust: "Skipped" });
});

it("says the conclusion once staff have decided the field", () => {
  expect(approved([FAULTY, otherwise("fit")], { edits: { rust: false } }).said).toEqual(["Fit.", "Details."]);
});

it("says what the flow has written for a field that is unsure, and does not warn", () => {
  const edges = [FAULTY, UNSURE, otherwise("fit")];
  expect([approved(edges).said, warnings(edges)]).toEqual([["Open."], 0]);
});

it("does not warn where what is left over goes to a person", () => {
  expect(warnings(["{ when: { leaks: false, rust: false }, to: fit }", otherwise("person")])).toBe(0);
});

it("tells a field that the evidence does not settle from one whose assessment failed", () => {
  expect(approved([UNSURE, otherwise("fit")], { reasoned: ["leaks", "rust"] }).rust).not.toBe("Skipped");
});
