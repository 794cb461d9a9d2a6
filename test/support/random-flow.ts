import fc from "fast-check";
import { type Flow, MONTH, type Version, waitedField } from "#engine";
import { Reporter } from "#flow";
import type { Facts } from "#protocol";
import { settleWaysBack } from "../../packages/flow/src/compile/ways-back.ts";

const choices = (...keys: string[]) => new Map(keys.map((key) => [key, { label: { en: key } }]));

/** Each field, with values that between them meet every condition below in every way. */
const FIELDS = {
  flag: { field: { type: "boolean" }, values: [true, false] },
  other: { field: { type: "boolean" }, values: [true, false] },
  kind: { field: { type: "enum", values: choices("a", "b", "c") }, values: ["a", "b", "c"] },
  size: { field: { type: "number", min: 0, max: 3, integer: false }, values: [0, 1, 1.5, 2, 3] },
  parts: { field: { type: "list", values: choices("x", "y") }, values: [[], ["x"], ["y"], ["x", "y"]] },
};

export const everyCombination: Facts[] = Object.entries(FIELDS).reduce(
  (all, [name, { values }]) =>
    all.flatMap((facts) => [facts, ...[...values, "unsure"].map((value) => ({ ...facts, [name]: value }))]),
  [{}],
);

const oneOf = (...values) =>
  fc.subarray([...values, "unsure"], { minLength: 1, maxLength: 2 }).map((some) => ({ kind: "one_of", values: some }));
const bound = fc
  .tuple(fc.constantFrom("gt", "gte", "lt", "lte"), fc.constantFrom(1, 2))
  .map(([key, n]) => ({ [key]: n }));
const TESTS = {
  flag: oneOf(true, false),
  other: oneOf(true, false),
  kind: oneOf("a", "b", "c"),
  size: fc.oneof(
    oneOf(1, 2),
    fc.tuple(bound, bound).map(([a, b]) => ({ kind: "range", ...a, ...b })),
  ),
  parts: fc.oneof(oneOf("x", "y"), fc.constantFrom({ kind: "has", value: "x" }, { kind: "empty" })),
};

const testOf = (field: string) =>
  fc
    .oneof(
      { weight: 4, arbitrary: TESTS[field] },
      { weight: 1, arbitrary: TESTS[field].map((test) => ({ kind: "not", test })) },
      { weight: 1, arbitrary: fc.boolean().map((known) => ({ kind: "known", known })) },
    )
    .map((test) => ({ kind: "test", field, test }));

function conditionOn(...fields: string[]) {
  const test = fc.constantFrom(...fields).chain(testOf);
  const count = fc
    .tuple(bound, TESTS.flag)
    .map(([bounds, is]) => ({ kind: "count", group: "g", fields: ["flag", "other"], test: is, ...bounds }));
  return fc.oneof(test, test, count, fc.record({ kind: fc.constantFrom("all", "any"), of: fc.tuple(test, test) }));
}

const NAMES = Object.keys(FIELDS);
const SIZE = 7;
const outcome = fc.constantFrom(
  { kind: "a" },
  { kind: "unsure" },
  { size: 2 },
  { parts: ["y"] },
  { kind: "b", parts: [] },
);
const idAfter = (index: number) =>
  fc.integer({ min: index + 1, max: Math.min(index + 3, SIZE - 1) }).map((to) => `n${to}`);

const SELECTING = { kind: "recommend", products: ["p", "q"], selector: { where: { kind: "all", of: [] }, limit: 1 } };

function nodeAt(index: number) {
  const text = { en: "…" };
  const edge = (own: string[]) =>
    fc.record({
      when: fc.option(conditionOn(...NAMES, ...own, ...own, ...own), { nil: undefined, freq: 4 }),
      to: idAfter(index),
      outcome: fc.oneof(fc.constant(undefined), fc.constant(undefined), outcome),
    });
  const step = fc.oneof(
    fc.record({ kind: fc.constant("ask"), field: fc.constantFrom(...NAMES), unsure: fc.boolean() }),
    fc.constantFrom({ kind: "branch" }, { kind: "recommend", products: ["p"] }, SELECTING),
  );
  return step.chain((own) =>
    (index === SIZE - 1
      ? fc.constant([])
      : fc.array(edge(own.field ? [own.field] : []), { minLength: index < 3 ? 1 : 0, maxLength: 3 })
    ).map((edges) => ({
      id: `n${index}`,
      text,
      ...own,
      edges: edges.map((each, at) => ({ ...each, examples: [`example ${index}/${at}`] })),
    })),
  );
}

// No outcome sets these two, as the checker demands of what guards and safety rules read.
const vital = conditionOn("flag", "other");

/** Small flows with every kind of condition, outcomes, guards, selectors, and a safety rule on each of `p` and `q`. */
export const randomFlow = fc
  .record({
    nodes: fc.tuple(...Array.from({ length: SIZE }, (_, index) => nodeAt(index))),
    guards: fc.array(fc.record({ when: vital, to: idAfter(2), examples: fc.constant(["guard example"]) }), {
      maxLength: 2,
    }),
    onlyIf: vital,
    other: vital,
  })
  .map(
    ({ nodes, guards, onlyIf, other }): Flow => ({
      name: { en: "Random" },
      languages: ["en"],
      start: "n0",
      fields: new Map(
        Object.entries(FIELDS).map(([name, { field }]) => [
          name,
          { name, label: { en: name }, dependsOn: [], ...field },
        ]),
      ),
      guards,
      safety: [
        { products: ["p"], onlyIf },
        { products: ["q"], onlyIf: other },
      ],
      nodes: new Map(nodes.map((node) => [node.id, node])),
      handoff: { collect: [] },
      phrases: new Map(),
    }),
  );

const wayBack = fc.record({ edge: fc.nat(), over: fc.nat(2), atMost: fc.constantFrom(1, 1, 2) });

const withWaysBack = (flows: fc.Arbitrary<Flow>) =>
  fc
    .tuple(flows, fc.array(wayBack, { minLength: 1, maxLength: 2 }))
    .map(([plain, backs]) => {
      const nodes = [...plain.nodes.values()].map((node) => ({ ...node, edges: structuredClone(node.edges) }));
      const flow = { ...plain, nodes: new Map(nodes.map((node) => [node.id, node])) };
      const edges = nodes.flatMap(({ edges }, from) => edges.map((edge) => ({ edge, from })));
      for (const { edge: index, over, atMost } of backs) {
        const { edge, from } = edges[index % edges.length];
        edge.back = { to: `n${Math.max(0, from - over)}`, atMost, forgets: [] };
      }
      const report = new Reporter();
      settleWaysBack({ report, places: { get: () => ({ file: "", line: 1, column: 1 }) } }, flow);
      return report.findings.length === 0 ? flow : undefined;
    })
    .filter(Boolean);

/** The same, with one or two ways back that the checker accepts. */
export const randomLoopingFlow = withWaysBack(randomFlow);

/** What the cells of each sign may list. */
const MARKS = {
  flag: [true, false],
  other: [true, false],
  size: [{ lt: 1 }, { gte: 1, lte: 2 }, { gt: 2 }],
  parts: ["x", "y"],
  month: [{ lte: 6 }, { gt: 6 }],
};
const signOf = (name: string) =>
  fc
    .array(fc.constantFrom(...MARKS[name], ...MARKS[name], undefined), { minLength: 3, maxLength: 3 })
    .map((marks) => ({ name, cells: marks.map((value) => (value === undefined ? [] : [{ value, isRare: false }])) }));
const inSeason = { kind: "test", field: "month", test: { kind: "range", gt: 6 } };

/** A random flow in which one step identifies `kind` from a table, another may wait, and an edge reads the month. */
export const randomTableFlow = fc
  .record({
    flow: randomFlow,
    table: fc.nat(2),
    onResult: fc.tuple(testOf("kind"), testOf("kind")),
    signs: fc.subarray(Object.keys(MARKS), { minLength: 3 }).chain((names) => fc.tuple(...names.map(signOf))),
    atMost: fc.constantFrom(2, 12, 12),
    wait: fc.nat(4),
    season: fc.nat(),
  })
  .map(({ flow, table, onResult, signs, atMost, wait, season }): Flow => {
    const fields = new Map(flow.fields);
    for (const field of [MONTH, waitedField(`n${wait}`)]) fields.set(field.name, field);
    const columns = signs.map(({ name, cells }) => ({ field: fields.get(name), cells }));
    const nodes = [...flow.nodes.values()].map((node, at) => {
      const [{ id }, edges] = [node, node.edges.map((edge) => ({ ...edge }))];
      if (at === wait && at !== table && edges.length > 0) return { id, edges, kind: "wait", duration: 1_000 };
      if (at !== table) return { ...node, edges };
      for (const [index, edge] of edges.entries()) edge.when &&= onResult[index] ?? edge.when;
      const rows = { file: "kinds.csv", candidates: ["a", "b", "c"], signs: columns };
      return { id, edges, kind: "identify", identifies: "kind", table: rows, atMost };
    });
    const edges = nodes.flatMap((node) => node.edges);
    const seasonal = edges[season % edges.length];
    seasonal.when = { kind: "all", of: [inSeason, seasonal.when ?? inSeason] };
    return { ...flow, fields, nodes: new Map(nodes.map((node) => [node.id, node])) };
  });

export const randomLoopingTableFlow = withWaysBack(randomTableFlow);

const isTrue = (field: string) => ({ kind: "test", field, test: { kind: "one_of", values: [true] } });
const handOff = (id: string, urgent: boolean) => ({ id, kind: "handoff", reason: id, urgent, collect: [], edges: [] });
const product = (id: string, more = {}) => {
  const columns = new Map(["usage", "warnings"].map((column) => [column, { en: `${column} of ${id}` }]));
  return [id, { id, active: true, name: { en: id }, columns, ...more }] as const;
};
const faq = (id: string) => [id, { id, question: { en: id }, answer: { en: `{{ product.${id} }}` }, examples: [] }];

const MORE_FIELDS = {
  swallowed: { type: "boolean" },
  stung: { type: "boolean" },
  damage: { type: "boolean" },
  burn: { type: "boolean" },
  deep: { type: "boolean" },
  passed: { type: "boolean" },
  signs: { type: "list", values: choices("faint", "itch") },
  notes: { type: "text", maxLength: 200 },
  phone: { type: "text", maxLength: 40, format: "phone", keep: true, onlyWhenAsked: true },
};
const MORE_GUARDS = [
  { when: isTrue("swallowed"), to: "poisoning" },
  { when: isTrue("stung"), to: "sting" },
  { when: { kind: "all", of: [isTrue("stung"), isTrue("flag")] }, to: "allergy" },
  { when: isTrue("damage"), to: "referral" },
  { when: { kind: "test", field: "signs", test: { kind: "has", value: "faint" } }, to: "first_aid" },
  { when: isTrue("burn"), to: "triage" },
];
const to = (id: string, when?: object) => ({ to: id, when, examples: [] });
const MORE_NODES = [
  ...["poisoning", "sting", "allergy", "collapse"].map((id) => handOff(id, true)),
  handOff("referral", false),
  { id: "first_aid", kind: "say", edges: [to("collapse")] },
  { id: "triage", kind: "ask", field: "deep", unsure: true, edges: [to("collapse", isTrue("deep")), to("n6")] },
];
/** What may stand before the flow's own start. */
const OPENINGS = [
  { kind: "ask", field: "notes", unsure: true, edges: [to("n0")] },
  { kind: "approve", inputs: ["size"], fills: ["passed"], mayEdit: [], edges: [to("n0", isTrue("passed")), to("n6")] },
  { kind: "call", inputs: [], fills: ["passed"], endpoint: "e", edges: [to("n0", isTrue("passed")), to("collapse")] },
  { kind: "recommend", products: ["r"], edges: [to("n0")] },
];

/**
 * A random flow as a shop would serve it: with urgent guards anywhere among the others, emergencies that the walk leads
 * to, steps that wait, text boxes, fields that are kept or depend on another, products and FAQs about them.
 */
export const randomShop = fc
  .record({
    flow: fc.oneof(randomFlow, randomFlow, randomLoopingFlow),
    guards: fc.shuffledSubarray(MORE_GUARDS),
    ownGuardsFirst: fc.boolean(),
    opening: fc.constantFrom(undefined, undefined, ...OPENINGS),
    ending: fc.constantFrom(undefined, handOff("n6", true), { kind: "recommend", products: ["p", "q", "r"] }),
    other: fc.constantFrom({}, { dependsOn: ["kind"] }, { keep: true }),
    q: fc.constantFrom({}, {}, { inStock: false }, { active: false }),
  })
  .map(({ flow, guards, ownGuardsFirst, opening, ending, other, q }): Version => {
    const fields = new Map(flow.fields).set("other", { ...flow.fields.get("other"), ...other });
    for (const [name, field] of Object.entries(MORE_FIELDS))
      fields.set(name, { name, label: { en: name }, dependsOn: [], ...field });
    const nodes = [
      ...flow.nodes.values(),
      ...MORE_NODES,
      ...(opening ? [{ id: "opening", ...opening }] : []),
      ...(ending ? [{ id: "n6", edges: [], ...ending }] : []),
    ];
    const more = guards.map((guard) => ({ ...guard, examples: [] }));
    return {
      id: "random",
      flow: {
        ...flow,
        ...{ fields, start: opening ? "opening" : "n0", safe: new Set(["r"]), handoff: { collect: ["phone"] } },
        nodes: new Map(nodes.map((node) => [node.id, { ...node, text: { en: `Text of ${node.id}` } }])),
        guards: ownGuardsFirst ? [...flow.guards, ...more] : [...more, ...flow.guards],
      },
      knowledge: {
        products: new Map([product("p"), product("q", q), product("r")]),
        faqs: new Map(["usage", "warnings"].map(faq)),
      },
    };
  });
