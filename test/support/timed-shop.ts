import type { Sources } from "#flow";

const FLOW = `format: 1
name: Pond
languages: [en, es]
start: water
fields:
  cloudy: { type: boolean, label: Cloudy, question: "Cloudy?" }
  fish: { type: boolean, label: Fish, question: "Fish?" }
nodes:
  water:
    ask: cloudy
    edges:
      - { when: { cloudy: true }, to: treat, example_message: it looks like milk }
      - { otherwise: true, to: season, example_message: I can see the bottom }
  treat: { recommend: [clarifier], next: settle }
  settle:
    wait: 24h
    edges:
      - { otherwise: true, to: water, at_most: 2, then: person }
  season:
    branch: true
    edges:
      - { when: { month: [6, 7, 8] }, to: stock }
      - { otherwise: true, to: done }
  stock:
    ask: fish
    edges:
      - { when: { fish: true }, to: shade, example_message: a few goldfish }
      - { otherwise: true, to: done, example_message: only plants }
  shade: { recommend: [net], feedback_after: 14d }
  done: { say: Nothing to do. }
  person: { handoff: still_cloudy }
`;

/** A shop that waits and tests again, reads the month, and asks later. Each pair of `changes` is a text of its flow, and what stands in its place. */
export const timedShop = (...changes: [string, string][]): Sources => ({
  "flows.yaml": changes.reduce((flow, [from, to]) => flow.replace(from, to), FLOW),
  "products.yaml": "- { id: clarifier, name: Clarifier }\n- { id: net, name: Net }",
});
