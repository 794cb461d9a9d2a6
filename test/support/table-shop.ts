import type { Sources } from "#flow";
import { quickRandom } from "./quick-random.ts";

export const LEAF_TABLE = `trouble,colour,spots,sticky,size,places
rust,orange|(brown),yes,no,1..3,leaf
blight,brown|(black),yes,no,>=5,leaf|stem
aphids,green|black,no,yes,1..3,stem|bud
scale,brown,no,yes,2..6,stem
mildew,white,,no,,leaf|(bud)
`;

const FLOW = `format: 1
name: Leaves
languages: [en, es]
start: which
fields:
  trouble: { type: enum, label: Trouble, values: { rust: Rust, blight: Blight, aphids: Aphids, scale: Scale, mildew: Mildew } }
  colour: { type: enum, label: Colour, question: "Colour?", values: { orange: Orange, brown: Dark brown, black: Black, green: Green, white: White } }
  spots: { type: boolean, label: Spots, question: "Spots?" }
  sticky: { type: boolean, label: Sticky, question: "Sticky?" }
  size: { type: number, label: Size, question: "Size?", min: 0, max: 50 }
  places: { type: list, label: Places, question: "Where?", values: [leaf, stem, bud] }
  ill: { type: boolean, label: Ill }
guards:
  - { when: { ill: true }, to: doctor, example_message: my son ate it }
nodes:
  which:
    identify: trouble
    table: troubles.csv
    edges:
      - { when: { trouble: [aphids, scale] }, to: soap }
      - { when: { trouble: { known: true } }, to: copper }
      - { otherwise: true, to: person }
  soap: { recommend: [soap], feedback_after: 14d }
  copper: { recommend: [copper] }
  person: { handoff: not_identified }
  doctor: { handoff: poisoning, urgent: true }
`;

/** A shop that diagnoses from a table. Each pair of `changes` is a text of its flow, and what stands in its place. */
export function tableShop(table = LEAF_TABLE, ...changes: [string, string][]): Sources {
  return {
    "flows.yaml": changes.reduce((flow, [from, to]) => flow.replace(from, to), FLOW),
    "troubles.csv": table,
    "products.yaml": "- { id: soap, name: Soap }\n- { id: copper, name: Copper }",
  };
}

/** A seeded table of any size. Each sign has four values, of which a row has one as usual, and now and then one as rare. */
export function generatedTable(rows: number, signs: number): Sources {
  const { below } = quickRandom();
  const names = (prefix: string, count: number) => Array.from({ length: count }, (_, at) => `${prefix}${at}`);
  const cell = () => `v${below(4)}${below(3) === 0 ? `|(v${below(4)})` : ""}`;
  const lines = names("c", rows).map((name) => [name, ...Array.from({ length: signs }, cell)].join());
  return {
    "flows.yaml": `format: 1
name: Generated
start: which
fields:
${names("s", signs)
  .map((name) => `  ${name}: { type: enum, question: "${name}?", values: [${names("v", 4)}] }`)
  .join("\n")}
  kind: { type: enum, values: [${names("c", rows)}] }
nodes:
  which: { identify: kind, table: kinds.csv, at_most: 20, next: found }
  found: { say: "It is {{ kind }}." }
`,
    "kinds.csv": [["kind", ...names("s", signs)].join(), ...lines].join("\n"),
  };
}
