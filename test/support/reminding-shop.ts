import type { Sources } from "#flow";

/** Bait is asked about after two weeks, and a test of the water is repeated the next day. */
export const REMINDING: Sources = {
  "flows.yaml": `format: 1
name: Garden
languages: [en]
start: what
handoff: { collect: [email] }
fields:
  trouble: { type: enum, label: Trouble, values: [ants, water] }
  clear: { type: boolean, label: Clear }
  email: { type: text, label: Email, format: email }
  poisoning: { type: boolean, label: Poisoning }
guards:
  - { when: { poisoning: true }, to: doctor, example_message: my son ate it }
nodes:
  what:
    ask: trouble
    text: What is wrong?
    edges:
      - { when: { trouble: ants }, to: bait, example_message: ants everywhere }
      - { otherwise: true, to: settle, example_message: cloudy water }
  bait: { recommend: [bait], feedback_after: 14d }
  settle: { wait: 24h, next: retest }
  retest: { ask: clear, text: "Is it clear?", next: done }
  done: { say: Good. }
  doctor: { handoff: poisoning, urgent: true }
`,
  "products.yaml": "- { id: bait, name: Ant bait }",
};
