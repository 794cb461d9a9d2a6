/** A shop that gives a dose, waits a day, and asks for the reading again. */
export const RETEST_SHOP = {
  "flows.yaml": `format: 1
name: Retest
languages: [en]
start: volume
fields:
  volume: { type: number, label: Volume, unit: L, min: 500, max: 20000, keep: true }
  ta: { type: number, label: Alkalinity, unit: ppm, min: 0, max: 400 }
  pets: { type: boolean, label: Pets }
  ill: { type: boolean, label: Ill }
computed:
  dose: { label: Dose, is: "(100 - ta) * 2 * volume / 1000", unit: g, round: 50 }
safety:
  - { products: [bicarb], only_if: { dose: { gt: 0, lte: 20000 }, pets: false }, because: It harms pets. }
  - { products: [acid], only_if: { ta: { gt: 150 } }, because: It would sour the water. }
  - { never_together: [acid, bicarb], because: They foam. }
guards:
  - { when: { ill: true }, to: doctor }
  - { when: { ta: { gt: 300 } }, to: person }
nodes:
  volume: { ask: volume, text: How much water?, unsure: false, next: pets }
  pets:
    ask: pets
    text: Do pets swim in it?
    edges: [{ when: { pets: false }, to: ta }, { otherwise: true, to: person }]
  ta:
    ask: ta
    text: What is the alkalinity?
    unsure: false
    edges:
      - { when: { dose: { gt: 0, lte: 20000 } }, to: raise }
      - { when: { ta: { gt: 150 } }, to: lower }
      - { otherwise: true, to: fine }
  raise: { recommend: [bicarb], text: "Add {{ dose }}.", quantity: { field: dose, covers: grams }, next: rest }
  lower: { recommend: [acid], next: rest }
  rest: { wait: 24h, next: { to: ta, at_most: 3, then: person } }
  fine: { say: All is well., feedback_after: 7d }
  person: { handoff: expert }
  doctor: { handoff: poisoning, urgent: true }
`,
  "products.yaml": `- { id: bicarb, name: Bicarbonate, price: "$5", grams: 1000 }
- { id: acid, name: Acid, price: "$6" }
`,
};
