import type { Version } from "#engine";
import type { Sources } from "#flow";
import { SeededRandom } from "#harness";

const flag = (more = {}) => ({ type: "boolean", ...more });
const edge = (when: object, to: string) => ({ when, to });
const otherwise = (to: string) => ({ otherwise: true, to });
const ask = (field: string, ...edges: object[]) => ({ ask: field, text: `${field}?`, edges });
const urgent = (reason: string) => ({ handoff: reason, urgent: true, text: `Call about ${reason}.` });

const FIELDS = {
  topic: { type: "enum", values: ["green", "cloudy", "shock"] },
  size: { type: "number", min: 1, max: 100 },
  fish: flag(),
  worked: flag(),
  level: { type: "number", min: 0, max: 50 },
  signs: { type: "list", values: ["itch", "wheeze", "faint"] },
  victim: { type: "enum", values: ["child", "adult", "pet"] },
  swallowed: { type: "text" },
  ...Object.fromEntries(
    ["drank", "eyes", "rash", "leak", "awake", "severe", "hurt", "toxic"].map((it) => [it, flag()]),
  ),
  ...Object.fromEntries(["pale", "cold", "dizzy"].map((it) => [it, flag({ group: "symptoms" })])),
  who: { type: "text", question: "Name?", max_length: 60, keep: true, sensitive: true, only_when_asked: true },
};

const CONDITIONS = [
  { drank: true },
  { rash: true },
  { leak: true },
  { awake: false },
  { topic: "shock" },
  { victim: ["child", "pet"] },
  { level: { gte: 20 } },
  { level: { gte: 10 }, size: { lt: 5 } },
  { signs: { has: "wheeze" } },
  { signs: ["wheeze", "faint"] },
  { swallowed: { known: true } },
  { any: [{ drank: true }, { eyes: true }] },
  { all: [{ drank: true }, { victim: "child" }] },
  { eyes: true, victim: { not: "adult" } },
  { eyes: true, awake: { known: false } },
  { count: { group: "symptoms", is: true, gte: 2 } },
];

/** Where a guard may lead. */
const TARGETS = {
  poison: urgent("poison"),
  ambulance: urgent("ambulance"),
  plumber: { handoff: "plumber" },
  first_aid: { say: "Rinse with water.", next: "poison" },
  which: ask("awake", edge({ awake: true }, "poison"), otherwise("ambulance")),
  whether: ask("severe", edge({ severe: false }, "size"), otherwise("ambulance")),
  triage: ask("severe", edge({ severe: true }, "which"), otherwise("plumber")),
  soothe: ask("hurt", edge({ hurt: false }, "sweep"), otherwise("first_aid")),
};

/** What may stand between the first question and the size. */
const DETOURS = [
  ask("hurt", edge({ hurt: true }, "ambulance"), otherwise("size")),
  ask("hurt", edge({ hurt: true }, "which"), otherwise("size")),
  ask("signs", edge({ signs: { has: "faint" } }, "first_aid"), otherwise("size")),
  ask("level", edge({ level: { gt: 30 } }, "poison"), otherwise("size")),
  { ask: "level", text: "level?", next: "lab" },
  { ask: "victim", text: "victim?", next: "size" },
  { say: "Let us see.", next: "size" },
];

const FAQS = `- { id: how, question: How?, answer: "{{ product.usage }}" }
- { id: safe, question: Safe?, answer: "{{ product.warnings }}" }`;

const withExamples = (id: string, edges: object[]) =>
  edges.map((each, at) => ({ ...each, example_message: `example ${at} of ${id}` }));

/** The nodes to which the first question or a guard leads, with an example on each edge. */
function reachedNodes(all: object, guards: { to: string }[], isCalm = false) {
  const reached = new Set(["topic", ...guards.map(({ to }) => to)]);
  for (const id of reached) {
    const { next, edges = [] } = all[id];
    for (const to of [next?.to ?? next, next?.then, ...edges.flatMap((each) => [each.to, each.then])])
      if (to) reached.add(to);
  }
  const nodes = [...reached].map((id) => {
    const { edges, urgent: isUrgent, ...node } = all[id];
    return [id, { ...node, ...(isUrgent && { urgent: !isCalm }), ...(edges && { edges: withExamples(id, edges) }) }];
  });
  return Object.fromEntries(nodes);
}

/**
 * The files of a pool shop in one of the shapes that people write, decided by `seed`.
 * One in six marks nothing as urgent.
 */
export function writtenShop(seed: number): Sources {
  const dice = new SeededRandom(`shop ${seed}`);
  const one = <T>(...items: T[]) => dice.pick(items) as T;
  const isCalm = dice.chance(1 / 6);
  const conditions = new Set(Array.from({ length: dice.between(0, 4) }, () => one(...CONDITIONS)));
  const guards = [...conditions].map((when) => edge(when, one("poison", ...Object.keys(TARGETS))));
  const again = { to: one("size", "fish", "detour"), at_most: dice.between(1, 2) };
  const all = {
    topic: ask(
      "topic",
      edge({ topic: "cloudy" }, one("sweep", "fish", "clear")),
      one(otherwise("detour"), edge({ topic: { not: "cloudy" } }, "detour")),
    ),
    detour: one(...DETOURS),
    lab: {
      call: { endpoint: "lab", send: ["level"], into: ["toxic"] },
      edges: [edge({ toxic: true }, "poison"), otherwise("size")],
    },
    size: { ask: "size", text: "size?", next: "fish" },
    fish: ask("fish", edge({ fish: false }, "dose"), otherwise("sweep")),
    dose: { recommend: ["chlorine"], text: "Pour it in.", ...one({}, {}, { next: "worked" }) },
    worked: ask("worked", edge({ worked: true }, "done"), {
      ...otherwise(""),
      ...again,
      // biome-ignore lint/suspicious/noThenProperty: it is a key of the flow's format
      then: one("plumber", "poison"),
    }),
    done: { say: "Good.", result: "resolved" },
    clear: { recommend: ["floc"] },
    sweep: { recommend: ["net"] },
    ...TARGETS,
  };

  const fields = Object.entries(FIELDS).map(([name, field]) => {
    if (name === "worked") return [name, { ...field, ...one<object>({}, { depends_on: ["fish"] }) }];
    const isPlain = ["topic", "who", "toxic"].includes(name) || dice.chance(0.7);
    return [name, { ...field, ...(isPlain ? {} : one<object>({ keep: true }, { depends_on: ["topic"] })) }];
  });
  const flow = {
    ...{ format: 1, name: "Pool", languages: ["en"], start: "topic", fields: Object.fromEntries(fields) },
    guards: withExamples("the guards", guards),
    safety: [
      { products: ["chlorine"], only_if: { fish: false } },
      { products: ["floc"], only_if: { topic: "cloudy" } },
      { products: ["net"], safe: true },
    ],
    handoff: { collect: one([], ["who"]) },
    nodes: reachedNodes(all, guards, isCalm),
  };
  return {
    "flows.yaml": JSON.stringify(flow, null, 1),
    "tenant.yaml": 'endpoints: { lab: { url: "https://lab.example/check", secret_env: LAB_SECRET } }',
    "products.yaml": `- { id: chlorine, name: Chlorine, usage: Pour 50 ml., warnings: Corrosive. }
- { id: floc, name: Floc, usage: Pour 5 ml. }
- { id: net, name: Net, usage: Sweep. }`,
    "faq.yaml": FAQS,
  };
}

const FORMULAS = [
  { is: "(100 - ta) / 10 * 18 * volume / 1000", round: 50 },
  { is: "max(0, target - ta) * volume / 700" },
  { is: "rate * (target - ta) * volume / 3000", round: 0.5 },
  { is: "min(30000, volume * 7 / (ta + 1))", round: 10 },
  { is: "(target - first(ta, 70)) * volume / 550", round: 5 },
];

const PACKS = [
  { id: "small", name: "500 g", amount: 4, inStock: true },
  { id: "medium", name: "2 kg", amount: 13, inStock: true },
  { id: "large", name: "10 lb", amount: 27.5, inStock: true },
];

/** The files of a pool shop that works out doses, in one of the shapes that people write, decided by `seed`. */
export function writtenDosingShop(seed: number): Sources {
  const dice = new SeededRandom(`dosing shop ${seed}`);
  const one = <T>(...items: T[]) => dice.pick(items) as T;
  const number = (min: number, max: number, more = {}) => ({ type: "number", min, max, ...more });
  const limit = one(900, 5000, 20_000);
  const within = { dose: { gt: 0, lte: limit } };
  const packs = (field: string) => one({}, ...Array(3).fill({ quantity: { field, covers: "grams" } }));
  const then = (...nodes: string[]) => one({}, { next: one(...nodes) });
  const again = (...nodes: string[]) =>
    // biome-ignore lint/suspicious/noThenProperty: it is a key of the flow's format
    ({ otherwise: true, to: one(...nodes), at_most: dice.between(1, 2), then: "person" });
  const all = {
    topic: ask(
      "topic",
      edge({ topic: "flat" }, "volume"),
      edge({ topic: "algae" }, "size"),
      edge({ topic: "basic" }, "lower"),
      otherwise("flow"),
    ),
    volume: { ask: "volume", text: "volume?", next: "target" },
    target: { ask: "target", text: "target?", next: "tint" },
    tint: { ask: "colour", text: "colour?", next: "ta" },
    ta: one(
      ask("ta", edge(within, "raise"), otherwise("person")),
      ask("ta", edge({ ta: { gte: { field: "target" } } }, "done"), edge(within, "raise"), otherwise("person")),
      { ask: "ta", text: "ta?", next: "weigh" },
    ),
    weigh: { branch: true, edges: [edge(within, "raise"), otherwise("person")] },
    raise: { recommend: ["bicarb"], text: "Add {{ dose }}.", ...packs("dose"), ...then("worked", "worked", "flow") },
    worked: ask("worked", edge({ worked: true }, "done"), again("ta", "volume")),
    size: ask("volume", edge({ volume: { known: true } }, "colour"), otherwise("person")),
    colour: ask("colour", edge({ shock: { lte: 6000 } }, "clear"), otherwise("person")),
    clear: one<object>(
      { recommend: ["chlorine"], text: "Add {{ shock }}.", ...packs("shock"), ...then("tester", "flow") },
      { recommend: { where: { category: "Shock" }, order: "amount", limit: one(1, 2) }, ...packs("shock") },
    ),
    tester: one<object>({ recommend: ["strips"], text: "Test it after {{ hours }}." }, { say: "Wait {{ hours }}." }),
    lower: one<object>({ recommend: ["acid"] }, { recommend: ["acid", "strips"] }),
    flow: one(
      { ask: "head", text: "head?", next: "pump" },
      ask("head", edge({ head: { known: true } }, "pump"), { ...otherwise("pump"), outcome: { head: 4 } }),
    ),
    pump: {
      recommend: {
        where: { category: "Pumps", lift: { gte: { field: one("head", "margin") } } },
        order: "amount",
        limit: one(1, 2),
      },
    },
    done: { say: "Good.", result: "resolved" },
    person: { handoff: "expert" },
  };
  const guards = one([], [], [edge({ shock: { gt: 7000 } }, "person")], [edge({ drank: true }, "poison")]);
  const flow = {
    ...{ format: 1, name: "Pool", languages: ["en"], start: "topic" },
    fields: {
      topic: { type: "enum", values: ["flat", "algae", "basic", "pump"] },
      volume: number(500, 200_000, { unit: "L", ...one({}, { keep: true }, { depends_on: ["topic"] }) }),
      ta: number(0, 400, one({}, { integer: true })),
      target: number(80, 120),
      head: number(0, 12),
      colour: { type: "enum", values: ["teal", "green", "dark"] },
      worked: flag(),
      drank: flag(),
    },
    computed: {
      rate: { by: "colour", table: { teal: 2, green: 3, dark: 4.5 } },
      dose: { ...one(...FORMULAS), unit: "g" },
      shock: { is: "rate * volume / 100", unit: "g", ...one({}, { round: 25 }) },
      hours: { is: "shock / 300 + 4", unit: "h", round: 1 },
      margin: { is: "head * 1.2" },
    },
    guards: withExamples("the guards", guards),
    safety: [
      { products: ["bicarb"], ...one<object>({ only_if: within }, { only_if: within }, { safe: true }) },
      { products: ["chlorine"], ...one({ safe: true }, { only_if: { shock: { lte: 6000 } } }) },
      { products: ["acid", "oxygen", "strips", "small_pump", "large_pump"], safe: true },
      { never_together: one(["acid", "chlorine"], ["acid", "chlorine", "oxygen"], ["acid", "bicarb", "chlorine"]) },
    ],
    nodes: reachedNodes({ ...all, poison: urgent("poison") }, guards),
  };
  return {
    "flows.yaml": JSON.stringify(flow, null, 1),
    "products.yaml": `- { id: bicarb, name: Bicarbonate, price: $4, grams: 500, usage: Scatter it. }
- { id: chlorine, name: Chlorine, category: Shock, price: $8, grams: 500, usage: At dusk., warnings: Corrosive. }
- { id: oxygen, name: Oxygen, category: Shock, price: $9, grams: 700, usage: At dawn. }
- { id: acid, name: Acid, usage: Dilute it. }
- { id: strips, name: Strips, usage: Dip one. }
- { id: small_pump, name: Small pump, category: Pumps, price: $100, lift: 5 }
- { id: large_pump, name: Large pump, category: Pumps, price: $300, lift: 10 }`,
    "faq.yaml": FAQS,
  };
}

/** The version with its bicarbonate sold in three sizes. */
export function withPacks(version: Version): Version {
  const products = new Map(version.knowledge.products);
  products.set("bicarb", {
    ...products.get("bicarb"),
    columns: new Map([...products.get("bicarb").columns].filter(([column]) => column !== "grams")),
    variants: PACKS,
  });
  return { ...version, knowledge: { ...version.knowledge, products } };
}

const SIGN_TABLES = [
  `trouble,colour,spots,size,places
rust,orange|(brown),yes,1..3,leaf
blight,brown,yes,>=5,leaf|stem
aphids,green,no,1..3,stem
burn,brown|orange,no,,(leaf)
`,
  `trouble,colour,spots,pets,size
rust,orange,,no,<4
blight,brown,yes,,>=4
aphids,green|(orange),no,,
burn,brown,no,yes,<4
`,
];

/** The files of a garden shop that diagnoses from a table, waits and asks later, in shapes decided by `seed`. */
export function writtenTimedShop(seed: number): Sources {
  const dice = new SeededRandom(`timed shop ${seed}`);
  const one = <T>(...items: T[]) => dice.pick(items) as T;
  const later = () => one({}, { feedback_after: "14d" }, { feedback_after: "14d" }, { feedback_after: "3d" });
  const again = (...nodes: string[]) =>
    // biome-ignore lint/suspicious/noThenProperty: it is a key of the flow's format
    ({ to: one(...nodes), at_most: dice.between(1, 2), then: one("person", "bye") });
  const leadsToTopic = dice.chance(0.5);
  const within = { dose: { gt: 0, lte: 500 } };
  const all = {
    topic: ask("topic", edge({ topic: "leaves" }, "pets"), edge({ topic: "soil" }, "ph"), otherwise("season")),
    pets: { ask: "pets", text: "pets?", next: "which" },
    which: {
      ...{ identify: "trouble", table: "troubles.csv", at_most: dice.between(2, 4) },
      edges: [
        edge({ trouble: ["rust", "blight"], pets: false }, "copper"),
        edge({ trouble: "aphids" }, "soap"),
        edge({ trouble: "burn" }, one("bye", "poison", "pause")),
        otherwise(one("person", "pause")),
      ],
    },
    copper: one<object>(
      { recommend: ["copper", "sprayer"], feedback_after: "14d" },
      { recommend: ["copper"], next: "pause" },
    ),
    soap: { recommend: ["soap"], ...later() },
    pause: { wait: "2d", next: one("worked", "worked", "bye") },
    worked: ask(
      "worked",
      edge({ worked: true }, "bye"),
      leadsToTopic ? { otherwise: true, ...again("topic") } : otherwise("person"),
    ),
    ph: ask("ph", edge(within, "lime"), edge({ ph: { gt: 8 } }, "sulphur"), otherwise("bye")),
    lime: {
      recommend: ["lime"],
      text: "Spread {{ dose }}.",
      quantity: { field: "dose", covers: "grams" },
      next: "rest",
    },
    sulphur: { recommend: ["sulphur"], ...one<object>(later(), { next: "rest" }) },
    rest: { wait: one("24h", "7d"), next: again("ph", leadsToTopic ? "topic" : "ph") },
    season: { branch: true, edges: [edge({ month: [6, 7, 8] }, "soap"), otherwise(one("bye", "pause"))] },
    bye: { say: "That is all.", ...later() },
    person: { handoff: "expert" },
    poison: urgent("poison"),
    whether: ask("severe", edge({ severe: false }, "topic"), otherwise("poison")),
  };
  const guards = [
    edge({ drank: true }, one("poison", "whether")),
    ...one([], [edge({ leak: true }, one("person", "bye"))]),
  ];
  const nodes = reachedNodes(all, guards);
  const sign = (field: object) => ({ question: "This sign?", ...field });
  const flow = {
    ...{ format: 1, name: "Garden", languages: ["en"], start: "topic" },
    fields: {
      topic: { type: "enum", values: ["leaves", "soil", "lawn"] },
      trouble: { type: "enum", values: ["rust", "blight", "aphids", "burn"] },
      colour: sign({ type: "enum", values: ["orange", "brown", "green"], ...one({}, { depends_on: ["topic"] }) }),
      spots: sign(flag()),
      size: sign({ type: "number", min: 0, max: 20 }),
      places: sign({ type: "list", values: ["leaf", "stem"] }),
      pets: flag(one({}, { keep: true })),
      ph: { type: "number", min: 3, max: 10 },
      ...Object.fromEntries(["worked", "drank", "severe", "leak"].map((it) => [it, flag()])),
      mail: { type: "text", format: "email", question: "Mail?", keep: true, sensitive: true, only_when_asked: true },
    },
    computed: { dose: { is: "(6.5 - ph) * 200", unit: "g", round: 10 } },
    guards: withExamples("the guards", guards),
    safety: [
      { products: ["copper"], only_if: { pets: false } },
      { products: ["lime"], ...one<object>({ only_if: within }, { safe: true }) },
      { products: ["sulphur"], only_if: { ph: { gt: 8 } } },
      { products: ["soap", "sprayer"], safe: true },
      ...(leadsToTopic ? [] : [{ never_together: ["copper", "sulphur"] }]),
    ],
    handoff: { collect: one([], ["mail"]) },
    nodes,
  };
  return {
    "flows.yaml": JSON.stringify(flow, null, 1),
    "troubles.csv": one(...SIGN_TABLES),
    "products.yaml": `- { id: copper, name: Copper, usage: Spray it., warnings: Toxic. }
- { id: sprayer, name: Sprayer }
- { id: soap, name: Soap, usage: Wash the leaves. }
- { id: lime, name: Lime, price: $4, grams: 100, usage: Rake it in. }
- { id: sulphur, name: Sulphur, usage: Dust it. }`,
    "faq.yaml": FAQS,
  };
}
