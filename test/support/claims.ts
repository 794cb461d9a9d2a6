const CHECKS = Array.from({ length: 12 }, (_, index) => `check${index}`);

/** A warranty claim: looks an order up, assesses a description in two batches, waits for approval, and reports. */
export const CLAIMS = {
  "flows.yaml": `format: 1
name: Claims
languages: [en]
start: order
fields:
  order: { type: text, label: Order, max_length: 20 }
  story: { type: text, label: Story, max_length: 50000, append: true }
  gift: { type: boolean, label: Gift }
  covered: { type: boolean, label: Covered }
  amount: { type: number, label: Amount, min: 0 }
  approved: { type: boolean, label: Approved }
${CHECKS.map((name) => `  ${name}: { type: enum, label: "${name} <b>", group: checks, values: [fine, bad] }`).join("\n")}
nodes:
  order: { ask: order, text: Which order?, next: lookup, example_message: A-17 }
  lookup:
    call: { endpoint: orders, send: [order], into: [covered, amount] }
    edges:
      - { when: { covered: true }, to: story }
      - { when: { covered: false }, to: refused }
      - { otherwise: true, to: person }
  story: { ask: story, text: What happened?, unsure: false, next: read }
  read: { assess: { evidence: [story], into: [checks] }, next: decide }
  decide:
    approve: approved
    shows: [order, amount, checks]
    may_edit: [amount, checks]
    edges:
      - { when: { approved: false }, to: refused }
      - { when: { count: { group: checks, is: bad, gte: 2 } }, to: person }
      - { otherwise: true, to: done }
  done: { say: "We refund {{ amount }}.", report: [checks] }
  refused: { say: Sorry. }
  person: { handoff: claim }
`,
};

export const everyCheck = (value: string) => Object.fromEntries(CHECKS.map((name) => [name, value]));
