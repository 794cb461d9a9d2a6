/** One pixel. */
export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";

/** A troubleshooting guide in two files, with a picture, code and a way back. */
export const GUIDE = {
  "flows.yaml": `format: 1
name: Guide
start: light
include: [paper.yaml]
nodes:
  light: { confirm: Is the light on?, image: images/light.png, alt: On the left., yes: reseat, no: jam }
  reseat: { try: "Run \`reset {{ now }}\`.", worked: fixed, failed: { to: light, at_most: 2, then: person } }
  fixed: { say: Good., result: resolved }
  person: { handoff: not_solved }
`,
  "paper.yaml": `nodes:
  jam: { confirm: Is paper stuck?, yes: pull, no: broken, unsure: pull }
  pull: { say: Pull it out. }
  broken: { say: Buy another., result: unresolved }
`,
  "images/light.png": PIXEL,
};
