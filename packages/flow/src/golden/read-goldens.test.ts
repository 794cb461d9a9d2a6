import { expect, it } from "vitest";
import { SHOP, shopWith, versionOf } from "../../../../test/support/shop.ts";
import { check } from "../check.ts";
import { readGoldens } from "./read-goldens.ts";

const oneTurn = (turn: string) => `- name: a\n  turns:\n    - ${turn}\n`;
const errorsOf = (text: string, shop = SHOP) =>
  check({ ...shop, "tests/a.yaml": text }).findings.filter(({ severity }) => severity === "error");

it("reads each value by its field's type", () => {
  const shop = shopWith("flows.yaml", "kitchen: Kitchen", "010: Ten, no: No, null: Null");
  const text = oneTurn("answers: { pets: sí, nest_depth: '12', rooms: [010, no], notes: 1.10, location: null }");
  const { goldens, findings } = readGoldens(versionOf(shop), { "tests/a.yaml": text });
  expect(findings).toEqual([]);
  expect(goldens[0].turns[0].answers).toEqual({
    pets: true,
    nest_depth: 12,
    rooms: ["010", "no"],
    notes: "1.10",
    location: null,
  });
});

it.each([
  ["expect: { current_node: nestt }", "unknown-node", "nestt", '"nest"'],
  ["expect: { path: [location, gell] }", "unknown-node", "gell", '"gel"'],
  ["expect: { product_ids: [dry_bate] }", "unknown-product", "dry_bate", '"dry_bait"'],
  ["expect: { faq_id: hour }", "unknown-value", "hour", '"hours"'],
  ["expect: { outcomes: { specie: argentine } }", "unknown-field", "specie", '"species"'],
  ["expect: { status: complete }", "schema", "complete", '"completed"'],
  ["expect: { text: Treat the nest. }", "schema", "text", "current_node"],
  ["expect: {}", "schema", "{}", "empty"],
  ["answers: { location: inside }", "unknown-value", "inside", "indoor"],
  ["answers: { nest_depth: -3 }", "unknown-value", "-3", "at least 0"],
  ["answers: { pets: }", "schema", "pets", "needed"],
  ["action: undo", "schema", "undo", "back"],
  ["{ say: hi, action: back }", "schema", "action", "only one"],
  ["{ action: back, understood: {} }", "schema", "understood", '"say"'],
  ["{ say: hi, understood: { product_id: gel } }", "unknown-product", "gel", '"gel"'],
])("points at the mistake in %s", (turn, rule, culprit, words) => {
  const [finding, ...others] = errorsOf(oneTurn(turn));
  expect(finding).toMatchObject({ rule, file: "flows/shop/tests/a.yaml", line: 3, column: 7 + turn.indexOf(culprit) });
  expect(`${finding.message} ${finding.hint}`).toContain(words);
  expect(others).toEqual([]);
});

it("refuses two conversations of one name, and a language that the flow lacks", () => {
  const findings = errorsOf(`${oneTurn("action: back").repeat(2)}  language: fr\n`);
  expect(findings.map(({ line, rule }) => [line, rule])).toEqual([
    [4, "schema"],
    [7, "unknown-value"],
  ]);
});

it("warns of a file that holds no conversation", () => {
  const { findings } = readGoldens(versionOf(), { "tests/a.yaml": "# Later.\n" });
  expect(findings).toMatchObject([{ rule: "ignored-file", severity: "warning" }]);
});

it.each(["flows.yaml", "products.yaml", "faq.yaml"])("does not blame a conversation for a broken %s", (file) => {
  const text = oneTurn("expect: { current_node: gel, facts: { pets: no }, product_ids: [dry_bait], faq_id: hours }");
  const files = errorsOf(text, { ...SHOP, [file]: "- [" }).map((finding) => finding.file);
  expect(files).toEqual([expect.stringContaining(file)]);
});
