/** A shop that retests after a wait, asks later whether its advice helped, and names a pest from a table. */
export const patientShop = (duration: string) => ({
  "flows.yaml": `format: 1
name: Patient
languages: [en, es]
start: topic
fields:
  topic: { type: enum, label: Topic, values: [water, ants, pest] }
  level: { type: number, label: Level, min: 0, max: 10 }
  pest: { type: enum, label: Pest, values: [aphid, mite] }
  webs: { type: boolean, label: Webs, question: Are there webs? }
  colour: { type: enum, label: Colour, values: [green, red] }
  poisoning: { type: boolean, label: Exposure }
guards:
  - { when: { poisoning: true }, to: emergency, example_message: my dog ate the bait }
nodes:
  topic:
    ask: topic
    text: What about?
    edges:
      - { when: { topic: water }, to: level, example_message: cloudy water }
      - { when: { topic: ants }, to: gel, example_message: ants again }
      - { when: { topic: pest }, to: which, example_message: something on the leaves }
      - { otherwise: true, to: person, example_message: no idea }
  level:
    ask: level
    text: What level?
    edges:
      - { when: { level: { lt: 2 } }, to: rest, example_message: it is 1 }
      - { otherwise: true, to: fine, example_message: it is 3 }
  rest:
    wait: ${duration}
    edges:
      - { otherwise: true, to: level, at_most: 2, then: person }
  which:
    identify: pest
    table: pests.csv
    edges:
      - { when: { pest: { known: true } }, to: fine }
      - { otherwise: true, to: person }
  gel: { recommend: [gel], feedback_after: ${duration} }
  fine: { say: All is well. }
  person: { handoff: not_solved }
  emergency: { handoff: poisoning, urgent: true, text: Call a vet. }
`,
  "pests.csv": "pest,webs,colour\naphid,false,green\nmite,true,red\n",
  "products.yaml": "- { id: gel, name: Sugar gel }\n",
});
