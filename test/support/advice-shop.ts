/** A shop whose ants are told by a table and asked about later, whose pool waits, and whose slugs are asked about at once. */
export const ADVICE_SHOP = {
  "flows.yaml": `format: 1
name: Shop
languages: [en, es]
start: topic
fields:
  topic: { type: enum, label: Topic, values: { ants: Ants, pool: Pool, slugs: Slugs, snails: Snails } }
  species:
    type: enum
    label: { en: Species, es: Especie }
    values: { leafcutter: { en: Leafcutter, es: Cortadora }, argentine: Argentine, fire: Fire ant }
  colour: { type: enum, label: Colour, question: What colour?, values: { red: Red, brown: Brown, black: Black } }
  nest: { type: enum, label: Nest, question: Which nest?, values: { mound: Mound, wall: Wall, hole: Hole } }
  clear: { type: boolean, label: Clear }
  phone: { type: text, label: Phone, format: phone, keep: true, sensitive: true, only_when_asked: true }
  poisoning: { type: boolean, label: Exposure }
guards:
  - { when: { poisoning: true }, to: emergency, example_message: my dog ate the bait }
handoff: { collect: [phone] }
nodes:
  topic:
    ask: topic
    text: What is it about?
    edges:
      - { when: { topic: ants }, to: which, example_message: ants everywhere }
      - { when: { topic: pool }, to: settle, example_message: my water is green }
      - { when: { topic: slugs }, to: pellets, example_message: slugs on the lettuce }
      - { when: { topic: snails }, to: pick, example_message: snails on the wall }
  which:
    identify: species
    table: ants.csv
    edges:
      - { when: { species: leafcutter }, to: bait }
      - { when: { species: [argentine, fire] }, to: gel }
      - { otherwise: true, to: person }
  bait: { recommend: [dry_bait], text: Let them carry it home., feedback_after: 14d }
  gel: { recommend: [sugar_gel], text: Put it on the trail., feedback_after: 14d }
  pellets: { recommend: [pellets], text: Scatter them. }
  pick: { say: Pick them off. }
  settle: { wait: 10m, text: Let it settle., next: clear }
  clear: { ask: clear, text: Is it clear?, next: done }
  done: { say: Enjoy it., result: resolved }
  person: { handoff: unknown_ant }
  emergency: { handoff: poisoning, urgent: true, text: Call now. }
`,
  "ants.csv": "species,colour,nest\nleafcutter,brown,hole\nargentine,black,wall\nfire,red,mound\n",
  "products.yaml": `- { id: dry_bait, name: { en: Bait, es: Cebo } }
- { id: sugar_gel, name: Gel }
- { id: pellets, name: Pellets }
`,
};

export const LEAFCUTTER = { topic: "ants", colour: "brown", nest: "hole" };
export const ARGENTINE = { topic: "ants", colour: "black", nest: "wall" };
export const FIRE_ANT = { topic: "ants", colour: "red", nest: "mound" };
