import { expect, it } from "vitest";
import { lossesOf, pathsOf, walk } from "#engine";
import { versionOf } from "../../../../test/support/shop.ts";
import { generatedTable, LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { check } from "../check.ts";
import { inLanguage } from "../findings/finding.ts";

type Change = [string, string];

const shop = (...changes: Change[]) => tableShop(LEAF_TABLE, ...changes);
const findingsOf = (...changes: Change[]) =>
  check(shop(...changes)).findings.filter(({ rule }) => rule !== "missing-translation");
const codesOf = (...changes: Change[]) => findingsOf(...changes).map(({ code }) => code);
const endingsOf = (sources, most = 100) =>
  [...pathsOf(versionOf(sources).flow, most).paths].map(({ nodes }) => nodes.at(-1));

const top = (text: string): Change => ["nodes:", `${text}\nnodes:`];
const field = (text: string): Change => ["  ill:", `  ${text}\n  ill:`];
const before = (step: string): Change[] => [
  ["start: which", "start: first"],
  ["nodes:", `nodes:\n  first: ${step}`],
];
const copper = (step: string): Change => ["copper: { recommend: [copper] }", `copper: ${step}`];
const KNOWN = "      - { when: { trouble: { known: true } }, to: copper }\n";
const OTHERWISE = "      - { otherwise: true, to: person }\n";
const NOT_WHEN_STICKY = top(
  "safety: [{ products: [copper], only_if: { sticky: false } }, { products: [soap], safe: true }]",
);
const RETEST = `{ recommend: [copper], next: rest }
  rest: { wait: 24h, next: look }
  look: { try: Look again., worked: soap, failed: { to: which, at_most: 1, then: person } }`;

it.each<[string, Change[]]>([
  ["a table", []],
  [
    "a table with no edge for unsure",
    [
      [OTHERWISE, ""],
      ["  person: { handoff: not_identified }\n", ""],
    ],
  ],
  ["a text that shows the result", [copper('{ say: "It is {{ trouble }}." }')]],
  ["a way back over a wait and the table", [copper(RETEST)]],
  [
    "edges for both halves of the year",
    [
      copper(
        "{ branch: true, edges: [{ when: { month: { lte: 6 } }, to: soap }, { when: { month: { gt: 6 } }, to: person }] }",
      ),
    ],
  ],
  ["a text that shows the month", [copper('{ say: "It is {{ month }}." }')]],
  [
    "a question whose edges read only the month or the result",
    [
      copper(
        "{ ask: size, text: Size?, edges: [{ when: { month: 1 }, to: soap }, { when: { trouble: { known: true } }, to: person }] }",
      ),
    ],
  ],
])("finds nothing wrong with %s", (_, changes) => {
  expect(codesOf(...changes)).toEqual([]);
});

it("shows a row that no edge takes with answers that lead the table to it", () => {
  const changes: Change[] = [
    [OTHERWISE, ""],
    ["trouble: { known: true }", "trouble: [rust, blight]"],
  ];
  const { counterexample } = findingsOf(...changes).find(({ code }) => code === "dead-end/node");
  const position = walk(versionOf(shop(...changes)).flow, counterexample.facts);
  expect(position).toMatchObject({ stop: "dead_end", outcomes: { trouble: "mildew" } });
});

it("takes the result to be any value, whatever the customer said of that field", () => {
  const asked = before(
    "{ ask: trouble, text: Which?, edges: [{ when: { trouble: scale }, to: which, example_message: a }, { otherwise: true, to: person, example_message: b }] }",
  );
  const [{ code, counterexample }] = findingsOf(...asked, NOT_WHEN_STICKY);
  expect([code, counterexample.facts.trouble]).toEqual(["unsafe-product/node", "scale"]);
  expect(walk(versionOf(shop(...asked)).flow, counterexample.facts).node.id).toBe("copper");
});

it("keeps the error for a result that no answers lead to, says that it is assumed, and lists no path for it", () => {
  const alike = LEAF_TABLE.replace(/^mildew.*/m, "mildew,orange|(brown),yes,no,1..3,leaf");
  const sources = tableShop(alike, NOT_WHEN_STICKY, [KNOWN, "      - { when: { trouble: mildew }, to: copper }\n"]);
  const finding = check(sources).findings.find(({ code }) => code === "unsafe-product/node");
  expect([finding.severity, finding.counterexample]).toEqual(["error", undefined]);
  expect(finding.params.facts).toMatchObject({
    code: "part/assumed",
    params: { results: { params: { value: "mildew" } } },
  });
  expect(inLanguage(finding, "es").message).toContain("mildew");
  for (const most of [0, 100]) expect(endingsOf(sources, most).sort()).toEqual(["doctor", "person", "soap"]);
});

it("knows that asking a sign again may change the result of an earlier table", () => {
  const again = copper(`{ ask: colour, text: Colour?, next: sure }
  sure: { confirm: Sure?, yes: fork, no: { to: copper, at_most: 1, then: person } }
  fork: { branch: true, edges: [{ when: { trouble: [rust, blight, mildew] }, to: soap }] }`);
  expect(codesOf(again)).toEqual(["dead-end/node"]);
});

it("gives each lap of a path its own answers, and ends each wait on it", () => {
  const { flow } = versionOf(shop(copper(RETEST)));
  const paths = [...pathsOf(flow, 100).paths];
  for (const { facts, nodes } of paths) expect(walk(flow, facts)).toMatchObject({ stop: "ended", path: nodes });
  const { laps, facts } = paths.find(({ nodes }) => nodes.join() === "which,copper,rest,look,which,soap");
  expect(walk(flow, laps[0]).stop).toBe("way_back");
  expect([laps[0]["waited:rest"], facts["waited:rest"]]).toEqual([true, undefined]);
});

it("chooses the answers to earlier questions to suit each row", () => {
  const asked = before(
    "{ ask: colour, text: Colour?, next: second }\n  second: { ask: places, text: Where?, next: which }",
  );
  const each = ["rust", "blight", "mildew"].map((name) => `      - { when: { trouble: ${name} }, to: copper }\n`);
  expect(endingsOf(shop(...asked, [KNOWN, each.join("")])).sort()).toEqual([
    "copper",
    "copper",
    "copper",
    "doctor",
    "person",
    "soap",
  ]);
});

it("proves a dose that rests on the result and the month, with real answers", () => {
  const changes = [
    top("computed:\n  rate: { by: trouble, table: { rust: 20, blight: 9, mildew: 30 } }\n  dose: { is: rate - month }"),
    copper('{ say: "Use {{ dose }}." }'),
  ];
  const findings = findingsOf(...changes);
  expect(findings.map(({ code }) => code)).toEqual(["formula/negative"]);
  const { values } = walk(versionOf(shop(...changes)).flow, findings[0].counterexample.facts);
  expect([values.trouble, values.month > 9]).toEqual(["blight", true]);
});

it.each<[string, Change[], string]>([
  [
    "a guard reads the result",
    [["{ ill: true }", "{ any: [{ ill: true }, { trouble: rust }] }"]],
    "bad-outcome/identified",
  ],
  [
    "a safety rule reads it",
    [top("safety: [{ products: [soap, copper], only_if: { trouble: { known: true } } }]")],
    "bad-outcome/identified",
  ],
  [
    "a later question asks for it",
    [["person: { handoff: not_identified }", "person: { ask: trouble, text: Which? }"]],
    "bad-outcome/identified",
  ],
  [
    "a step fills it",
    before("{ call: { endpoint: lab, send: [colour], into: [trouble] }, next: which }"),
    "schema/filled-twice",
  ],
  ["an outcome sets the month", [["to: soap }", "to: soap, outcome: { month: 3 } }"]], "unknown-field/supplied"],
  [
    "a month has no edge",
    [copper("{ branch: true, edges: [{ when: { month: { lt: 12 } }, to: soap }] }")],
    "dead-end/node",
  ],
  [
    "a text shows a result that may be unsure",
    [["person: { handoff: not_identified }", 'person: { say: "{{ trouble }}" }']],
    "missing-fallback/field",
  ],
  [
    "a text shows a sign that the table may not have asked",
    [copper('{ say: "{{ colour }}" }')],
    "missing-fallback/field",
  ],
  [
    "unsure gets the advice for some rows",
    [
      [KNOWN, "      - { when: { trouble: rust }, to: person }\n"],
      ["true, to: person", "true, to: copper"],
    ],
    "unfounded-conclusion/table",
  ],
])("reports it when %s", (_, changes, code) => {
  expect(codesOf(...changes)).toEqual([code]);
});

it("takes no offence at general advice for unsure alone, or at an edge before the table", () => {
  const shortcut = "{ when: { trouble: rust }, to: copper, example_message: rust }, { otherwise: true, to: which }";
  expect(codesOf(...before(`{ branch: true, edges: [${shortcut}] }`))).toEqual([]);
  expect(codesOf(["person: { handoff: not_identified }", "person: { say: Wash the leaves. }"])).toEqual([]);
});

it("lets a way back forget what made a product safe, once a wait has shown it", () => {
  const rule = top("safety: [{ products: [copper], only_if: { pets: false } }, { products: [soap], safe: true }]");
  const loop = (step: string) =>
    copper(`{ ask: pets, text: Pets?, edges: [{ when: { pets: false }, to: sell, example_message: none }, { otherwise: true, to: person, example_message: a dog }] }
  sell: { recommend: [copper], next: rest }
  rest: { ${step}, next: { to: copper, at_most: 1, then: person } }`);
  const codes = ["wait: 1d", "say: Wait."].map((step) => codesOf(field("pets: { type: boolean }"), rule, loop(step)));
  expect(codes).toEqual([[], ["cycle/forgets-advice"]]);
});

it("checks the labels of a sign against a channel", () => {
  const sources = shop(["Dark brown", "A brown that is very dark indeed"]);
  expect(check(sources, "shop", undefined, ["whatsapp"]).findings.map(({ code }) => code)).toContain("cut-label/cut");
});

it("counts no loss for a month that is never unknown, and one for an emergency that must now wait", () => {
  const season = (test: string) =>
    versionOf(shop(top(`safety: [{ products: [copper], only_if: { month: ${test} } }]`)));
  expect(lossesOf(season("{ gt: 1 }"), season("{ not: 1 }"))).toEqual([]);
  const delayed = shop(["to: doctor", "to: rest"], ["  doctor:", "  rest: { wait: 1h, next: doctor }\n  doctor:"]);
  expect(lossesOf(versionOf(shop()), versionOf(delayed))).toMatchObject([{ facts: { ill: true } }]);
});

it("proves a table with an edge for each of 1,000 rows", () => {
  const sources = generatedTable(1_000, 30);
  const edges = Array.from({ length: 1_000 }, (_, row) => `{ when: { kind: c${row} }, to: found }`);
  const flow = sources["flows.yaml"].replace("next: found", `edges: [${edges}]`);
  expect(check({ ...sources, "flows.yaml": flow }).findings.filter(({ severity }) => severity === "error")).toEqual([]);
});

/** With pets, an edge concludes the trouble, and no table does. Then a loop asks for a sign again, and reads the trouble. */
const roundTheTable = (afterTable: string): Change[] => [
  ...before(`{ ask: pets, text: Pets?, edges: [
    { when: { pets: true }, to: again, outcome: { trouble: rust }, example_message: a dog },
    { otherwise: true, to: which, example_message: none } ] }
  again: { ask: sticky, text: Sticky?, edges: [
    { when: { trouble: { not: rust } }, to: other },
    { when: { sticky: true }, to: again, at_most: 1, then: person, example_message: it is },
    { otherwise: true, to: person, example_message: it is not } ] }
  other: { say: Not rust. }`),
  field("pets: { type: boolean }"),
  copper(afterTable),
];

it("lets a way back change no result of a table that cannot come before it", () => {
  expect(codesOf(...roundTheTable("{ recommend: [copper] }")).join()).toMatch(/shadowed-edge|unreachable-node/);
});

it("lists no path on which a way back changes the result of a table that was not passed", () => {
  const { flow } = versionOf(shop(...roundTheTable("{ recommend: [copper], next: again }")));
  const paths = [...pathsOf(flow, 100).paths];
  expect(paths.map(({ facts }) => walk(flow, facts).path)).toEqual(paths.map(({ nodes }) => nodes));
  expect(paths.map(({ nodes }) => nodes.at(-1))).toContain("other");
});
