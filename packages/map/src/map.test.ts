import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { dosingShopWith } from "../../../test/support/dosing-shop.ts";
import { chain, versionOf } from "../../../test/support/shop.ts";
import { diagramOf, staffMap, TooLarge, toMermaid, toSvg } from "./index.ts";

const FIELDS = {
  place: {
    type: "enum",
    label: { en: "Where", es: "Dónde" },
    values: { in: { label: { en: "In", es: "Adentro" } }, out: "Out" },
  },
  rooms: { type: "list", label: "Rooms", values: { bath: "Bath", hall: "Hall" } },
  cut: { type: "number", label: "Cut", unit: "mm" },
  pets: { type: "boolean", label: "Pets", group: "risks" },
  kids: { type: "boolean", label: "Kids?", group: "risks" },
};

/** JSON is YAML, and holds any text without care for quotes. */
function draw(nodes, language = "en", name = "Shop") {
  const flow = { format: 1, name, languages: ["en", "es", "pt"], start: Object.keys(nodes)[0], fields: FIELDS, nodes };
  return diagramOf(versionOf({ "flows.yaml": JSON.stringify(flow) }), language);
}
const textsOf = ({ lines }) => lines.map(({ text }) => text);
const labelsOf = (node, language?) =>
  draw({ node, z: { say: "Bye" } }, language)
    .arrows.slice(1)
    .map(textsOf);

describe("the diagram", () => {
  it.each([
    [{ place: ["in", "unsure"] }, "en", "Where: In or I don't know"],
    [{ place: { not: "in" } }, "es", "Dónde: todo menos Adentro"],
    [{ place: { not: ["in", "out"] } }, "en", "Where: anything but (In or Out)"],
    [{ cut: { gt: 0, lte: 5 } }, "pt", "Cut: mais de 0 mm e no máximo 5 mm"],
    [{ cut: { known: false } }, "en", "Cut: not known"],
    [{ rooms: { has: "bath" } }, "en", "Rooms: includes Bath"],
    [{ rooms: [] }, "en", "Rooms: None of these"],
    [{ pets: false, any: [{ kids: true }, { cut: 3 }] }, "en", "Pets: No and (Kids? Yes or Cut: 3 mm)"],
    [{ count: { group: "risks", is: true, gte: 2 } }, "en", "at least 2 of (Pets; Kids?): Yes"],
  ])("words %j in %s", (when, language, words) => {
    expect(labelsOf({ branch: true, edges: [{ when, to: "z" }] }, language)[0].join(" ")).toBe(words);
  });

  it("titles a hand-off by its label in the reader's language", () => {
    const label = { en: "Termites", es: "Termitas", pt: "Cupins" };
    const { boxes } = draw({ node: { handoff: "termites_found", label } }, "es");
    expect(textsOf(boxes.find(({ node }) => node === "node"))).toContain("Termitas");
  });

  it("numbers edges only where an answer could fit two of them", () => {
    const ask = (...whens) => ({ ask: "cut", text: "Size?", edges: whens.map((cut) => ({ when: { cut }, to: "z" })) });
    expect(labelsOf(ask(1, 2))).toEqual([["1 mm"], ["2 mm"]]);
    expect(labelsOf(ask({ gt: 5 }, { gt: 1 }))).toEqual([["1 · more than 5 mm"], ["2 · more than 1 mm"]]);
  });

  it("shows outcomes, product names, hand-offs and guards, and a legend of what it used", () => {
    const { boxes, arrows, legend } = diagramOf(versionOf());
    expect(textsOf(arrows.find(({ to }) => to.node === "gel"))).toEqual(["Inside", "⇒ Species: Argentine"]);
    expect(textsOf(boxes.find(({ node }) => node === "powder"))).toContain("• Powder");
    const { from, to } = arrows.find(({ from }) => from.guard === 0);
    expect([textsOf(from).at(-1), to.node, to.kind]).toEqual(["Exposure: Yes", "emergency", "urgent"]);
    expect(legend.kinds.map(({ kind }) => kind)).toEqual(["ask", "recommend", "urgent", "guard"]);
  });
});

describe("a flow with doses", () => {
  const diagram = diagramOf(versionOf(dosingShopWith(["{ problem: basic }", "{ volume: { lt: { field: ta } } }"])));
  const inBox = (node) => textsOf(diagram.boxes.find((box) => box.node === node));

  it("has a box for each computed value, with its formula or its table", () => {
    const [dose, rate] = diagram.boxes.filter(({ kind }) => kind === "computed").map(textsOf);
    expect(dose).toEqual(
      expect.arrayContaining(["= (100 − ‹Alkalinity›) ÷ 10 × 18 × ‹Volume› ÷ 1000", "Rounded to 50 g"]),
    );
    expect(rate.slice(2)).toEqual(["By ‹Colour›", "Teal: 2", "Green: 3", "Dark: 4"]);
    expect(toSvg(diagram).match(/data-kind="computed"/g)).toHaveLength(3);
    expect(toMermaid(diagram).match(/^ +c\d\[.*:::is_computed$/gm)).toHaveLength(3);
  });

  it("shows comparisons, what a selector must fit, packs, and what a product never goes with", () => {
    expect(textsOf(diagram.arrows.find(({ to }) => to.node === "lower"))).toEqual([
      "3 · Volume: less than ‹Alkalinity›",
    ]);
    expect(inBox("pump").at(-1)).toBe("Those with category: pumps and max_litres: at least ‹Volume›");
    expect(inBox("clear").slice(-2)).toEqual(["Packs for ‹Shock›", "Never with Acid"]);
  });
});

const HOSTILE = '</text><script>"&`x`$$ %% fa:fa-car direction LR #35; \u0007';
const awkward = () =>
  draw(
    { end: { say: HOSTILE, next: 'a "b" <c>' }, 'a "b" <c>': { say: "1. One", next: "start" }, start: { say: "Bye" } },
    "en",
    HOSTILE,
  );

describe("Mermaid", () => {
  it("keeps node ids out of its syntax", () => {
    expect(toMermaid(awkward()).match(/^ +\S+ --> \S+$/gm)).toEqual(["  start --> n0", "  n0 --> n1", "  n1 --> n2"]);
  });

  it("writes as character codes all that Mermaid would obey", () => {
    const label = /n0\["<b>.*?<\/b><br>(.*)"\]/.exec(toMermaid(awkward()))[1].replaceAll("<br>", " ");
    expect(label.replace(/#\d+;/g, "_")).not.toMatch(/["<>&`$%#;]|fa:/);
    const decoded = label.replace(/#(\d+);/g, (_, code) => String.fromCodePoint(code));
    expect(decoded.replaceAll(" ", "")).toBe(HOSTILE.slice(0, -1).replace(/[ `]/g, ""));
    expect(toMermaid(draw({ a: { say: "direction LR" } }))).toContain("direction#32;LR");
  });
});

describe("SVG", () => {
  it("keeps texts and node ids as text", () => {
    const svg = toSvg(awkward());
    const tags = new Set([...svg.matchAll(/<\/?([^\s>/]*)/g)].map(([, name]) => name));
    expect([...tags].sort()).toEqual(["g", "path", "rect", "svg", "text", "title"]);
    expect(svg).toContain('data-from="end" data-index="0" data-to="a &quot;b&quot; &lt;c&gt;"');
    expect(svg).not.toContain("\u0007");
  });

  it("leaves its colours to a page's CSS, and marks each node and guard", () => {
    const version = versionOf();
    const svg = toSvg(diagramOf(version));
    expect(svg).not.toMatch(/<style|\s(style|id)=/);
    const marked = [...svg.matchAll(/data-node="(.*?)"/g)].map(([, id]) => id);
    expect(marked.sort()).toEqual([...version.flow.nodes.keys()].sort());
    expect(svg).toContain('data-guard="0" data-to="emergency"');
  });

  it("draws every edge of any flow, parallel ones too", () => {
    const hops = fc.array(fc.array(fc.nat(2), { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 6 });
    const drawsAll = fc.property(hops, (all) => {
      const edgesOf = (at) =>
        all[at].map((hop, cut) => ({ when: { cut }, to: `n${Math.min(at + 1 + hop, all.length)}` }));
      const nodes = Object.fromEntries(all.map((_, at) => [`n${at}`, { branch: true, edges: edgesOf(at) }]));
      const svg = toSvg(draw({ ...nodes, [`n${all.length}`]: { say: "Bye" } }));
      expect(svg.match(/data-from=/g)).toHaveLength(all.flat().length);
      expect(svg).not.toMatch(/NaN|Infinity|undefined/);
    });
    fc.assert(drawsAll, { seed: 1, numRuns: 60 });
  });

  it("draws a chain of 300 questions", () => {
    expect(toSvg(diagramOf(versionOf(chain(300)))).match(/data-node=/g)).toHaveLength(301);
  });

  it("refuses a flow of too many nodes, which Mermaid still takes", () => {
    const diagram = diagramOf(versionOf(chain(700)));
    expect(() => toSvg(diagram)).toThrow(/701 nodes and guards, and the limit is 600/);
    expect(toMermaid(diagram)).toContain("n699 --> n700");
  });

  it("refuses a flow whose arrows are too long", () => {
    const rung = (at) => ({
      branch: true,
      edges: [0, 1].map((cut) => ({ when: { cut }, to: `n${cut ? at + 1 : 300}` })),
    });
    const nodes = Object.fromEntries(Array.from({ length: 300 }, (_, at) => [`n${at}`, rung(at)]));
    expect(() => toSvg(draw({ ...nodes, n300: { say: "Bye" } }))).toThrow(TooLarge);
  });
});

it("shows staff no ids, and its own words in a language that the flow lacks", () => {
  const nodes = { first_step: { say: "Hello", next: "last_step" }, last_step: { handoff: "odd_case", label: "Wait" } };
  const version = versionOf({
    "flows.yaml": JSON.stringify({ format: 1, name: "Shop", languages: ["en"], start: "first_step", nodes }),
  });
  const shown = staffMap(version, "es").replace(/<[^>]*>/g, " ");
  expect(shown).toMatch(/Mensaje +Hello.*Pasa a una persona +Wait/s);
  expect(shown).not.toMatch(/_step|odd.case/);
});
