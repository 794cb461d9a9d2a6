import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { suggest } from "./suggest.ts";
import { symbolsOf } from "./symbols.ts";

const schemaOf = (name: string) => JSON.parse(readFileSync(`schema/${name}.schema.json`, "utf8"));
const FLOW = `fields:
  place: { type: enum, values: { in: Inside, out: { label: "Out, far" } } }
  pets:
    type: boolean # a note: here
  size: { type: enum, values: [s, m] }
nodes:
  first:
    ask: place
    text: Where, roughly: [in or out
  "last": { say: Bye }
`;
const labels = (before: string, schema = "flows", more = "") =>
  suggest(before, {
    ...symbolsOf({ "flows.yaml": FLOW, "more.yaml": more }),
    schema: schemaOf(schema),
    languages: ["es"],
    products: ["gel"],
    faqs: ["rain"],
  }).map(({ label }) => label);

it("finds the line of each node", () => {
  expect([...symbolsOf({ "flows.yaml": FLOW }).nodes]).toEqual([
    ["first", { file: "flows.yaml", line: 7 }],
    ["last", { file: "flows.yaml", line: 10 }],
  ]);
});

it.each([
  ["    next: ", ["first", "last"]],
  ["    ask: ", ["place", "pets", "size"]],
  ["    recommend: [gel, ", ["gel"]],
  ["    text: { ", ["es"]],
  ['    text: "Hi {{ ', ["place", "pets", "size", "month"]],
  ["    urgent: ", ["true", "false"]],
  ["    edges:\n    - ", ["when", "otherwise", "to", "outcome", "example_message", "at_most", "then"]],
  ["    edges:\n      - when: { ", ["place", "pets", "size", "month", "any", "all", "count"]],
  ["    edges:\n      - when: { place: ", ["in", "out", "unsure"]],
  ["    edges:\n      - when: { any: [{ pets: true }, { size: [", ["s", "m", "unsure"]],
  ["    edges:\n      - { when: { pets: true }, to: ", ["first", "last"]],
  ["    edges:\n      - when: { pets: true }\n        to: ", ["first", "last"]],
  ["    identify: ", ["place", "pets", "size"]],
  ["    wait: ", ["30m", "24h", "3d", "14d"]],
  ["    edges:\n      - when: { month: ", ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"]],
  ["    # next: ", []],
])("after %j in a node, offers %j", (typed, offered) => {
  expect(labels(`${FLOW}  new:\n${typed}`)).toEqual(offered);
});

it("offers the keys of the file's own schema", () => {
  expect(labels(`${FLOW}  new:\n    `)).toContain("recommend");
  expect(labels("- name: a\n  turns:\n    - ", "tests")).toContain("understood");
  expect(labels("- turns:\n    - answers: { pets: ", "tests")).toEqual(["true", "false", "unsure"]);
  expect(labels("- turns:\n    - expect: { faq_id: ", "tests")).toEqual(["rain"]);
});

const OPERANDS = ["place", "pets", "size", "dose"];

it.each([
  ["computed:\n  rate: { is: 2 * ", OPERANDS],
  ["computed:\n  rate: { by: ", ["place", "pets", "size"]],
  ["computed:\n  rate: { by: size, table: { ", ["s", "m"]],
  ["safety:\n  - never_together: [", ["gel"]],
  ["safety:\n  - only_if: { ", [...OPERANDS, "month", "any", "all", "count"]],
  ["safety:\n  - only_if: { dose: { lte: { ", ["field"]],
  ["safety:\n  - only_if: { size: { field: ", ["place", "pets", "dose"]],
  ['nodes:\n  new:\n    say: "Add {{ ', [...OPERANDS, "month"]],
  ["nodes:\n  new:\n    ask: ", ["place", "pets", "size"]],
  ["nodes:\n  new:\n    quantity: { field: ", OPERANDS],
  ["nodes:\n  new:\n    recommend: { where: { litres: { gte: { field: ", OPERANDS],
  ["- turns:\n    - expect: { computed: { ", ["dose"]],
])("with a computed value, after %j offers %j", (typed, offered) => {
  expect(labels(typed, "flows", "computed:\n  dose: { is: 2 }\n")).toEqual(offered);
});
