import { diffLines } from "diff";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check, loadTenant } from "#flow";
import { runTests } from "#harness";
import { GUIDE } from "../../../../test/support/guide.ts";
import { CHECKOUT } from "../../../../test/support/serve.ts";
import { SHOP, shopWith } from "../../../../test/support/shop.ts";
import * as edit from "../index.ts";

const { sources: GARDEN } = await loadTenant(CHECKOUT, "jardin");

function edited(sources, operation) {
  const project = edit.openProject(sources);
  const files = Object.entries({ ...sources, ...edit.saveProject(sources, project, operation(project)) });
  return Object.fromEntries(files.filter(([, text]) => text !== null));
}

const errorsIn = (sources) => check(sources).findings.filter(({ severity }) => severity === "error");
const codesIn = (sources) => errorsIn(sources).map(({ code }) => code);
const wayOf = (project, id: string, key: string) => edit.waysOf(project, id).find((way) => way.key === key);
const reasonOf = (sources, operation) => {
  try {
    edited(sources, operation);
  } catch ({ reason, names }) {
    return [reason, ...names];
  }
};

function mended(sources, code: string) {
  const finding = check(sources).findings.find((each) => each.code === code);
  const file = finding.file.split("/").slice(2).join("/");
  const at = (place) => [file, ...edit.pathAt(sources[file], place)];
  const rule = finding.params.line && at({ line: finding.params.line, column: 8 });
  return edited(sources, (project) => edit.fixFor(project, { ...finding, path: at(finding), rule }).apply(project));
}

async function passes(sources) {
  expect(errorsIn(sources)).toEqual([]);
  const { cases } = await runTests("shop", check(sources).version, sources, {});
  expect(cases.filter(({ passed }) => !passed)).toEqual([]);
}

describe("a step that is put on a path", () => {
  const inserted = (step) =>
    edited(SHOP, (project) => edit.insertStep(project, wayOf(project, "location", "1"), step).project);

  it.each([
    [{ kind: "confirm", text: "¿Llueve: sí o no?" }, "dead-end/answer"],
    [{ kind: "try", text: "Sweep" }, "dead-end/answer"],
    [
      { kind: "ask", text: "Soil?", field: { type: "enum", label: "Soil", options: ["Clay", "Sand"] } },
      "dead-end/node",
    ],
  ])("as %j makes a dead end, which its fix mends", async (step, code) => {
    expect(codesIn(inserted(step))).toEqual([code]);
    await passes(mended(inserted(step), code));
  });

  it.each([
    { kind: "say", text: "Hello" },
    { kind: "ask", text: "Age?", field: { type: "number", label: "Age" } },
    { kind: "recommend", subject: ["dry_bait"] },
    { kind: "approve", field: { type: "boolean", label: "Fine" } },
    { kind: "call", subject: "orders", field: { type: "text", label: "Order" } },
    { kind: "assess", subject: ["notes"], field: { type: "boolean", label: "Clear" } },
  ])("as %j leaves a sound flow, and is removed without a trace", async (step) => {
    await passes(inserted(step));
    const [id] = [...edit.nodesOf(edit.openProject(inserted(step))).keys()].slice(1);
    const removed = edited(inserted(step), (project) => edit.removeNode(project, id));
    expect(removed["flows.yaml"].replace(/^ {2}(fine|order|clear):.*\n/m, "")).toBe(SHOP["flows.yaml"]);
  });
});

describe("a way", () => {
  it("is refused a circle, with the nodes on it, but may lead back", async () => {
    const back = (project) => wayOf(project, "jam", "no");
    expect(reasonOf(GUIDE, (project) => edit.connect(project, back(project), "light"))).toEqual([
      "circle",
      "jam",
      "light",
      "jam",
    ]);
    const looped = edited(GUIDE, (project) => edit.connectBack(project, back(project), "light"));
    await passes(looped);
    expect(edited(looped, (project) => edit.withoutWayBack(project, back(project)))["paper.yaml"]).toContain(
      "no: broken,",
    );
  });

  it("for any answer splits into one for each", async () => {
    const plain = edited(SHOP, (project) =>
      edit.setIn(
        project,
        ["flows.yaml", "nodes", "nest"],
        edit.dataOf({ ask: "can_find_nest", text: "Nest?", next: "pets" }),
      ),
    );
    const split = edited(plain, (project) => edit.splitByAnswer(project, "nest"));
    expect(edit.waysOf(edit.openProject(split), "nest").map(({ to }) => to)).toEqual(["pets", "pets", "pets"]);
    await passes(split);
  });
});

describe("a name", () => {
  it.each([
    ["field", "pets_or_children"],
    ["field", "species"],
    ["node", "leafcutter_pets"],
    ["node", "rat_signs"],
  ])("of the %s %s is followed everywhere, tests too", (kind, name) => {
    const next = edited(GARDEN, (project) => edit.renamePart(project, kind, name, "other_name"));
    expect(check(next).findings).toEqual([]);
    expect(edited(next, (project) => edit.renamePart(project, kind, "other_name", name))).toEqual(GARDEN);
  });

  it("is followed in texts, FAQs and cases", () => {
    expect(edited(SHOP, (project) => edit.renamePart(project, "field", "rooms", "areas"))["flows.yaml"]).toContain(
      "{{ areas }}",
    );
    const files = {
      "faq.csv": "{{ a | b }} {{ ab }}",
      "cases.jsonl": '{"asked":"a","expect":{"facts":{"a":"a"}}}\n{ "text": "a" }\n',
    };
    expect(edit.renameFieldOutside(files, "a", "z")).toEqual({
      "faq.csv": "{{ z | b }} {{ ab }}",
      "cases.jsonl": '{"asked":"z","expect":{"facts":{"z":"a"}}}\n{ "text": "a" }\n',
    });
  });

  describe("in the examples", () => {
    const EXAMPLES_FILE = `(nothing): [help]
rooms:
  bath: [by the shower] # ours
  hall: [by the door]
  (nothing): [no room for doubt]
(faq):
  hours: [open today?] # asked daily
  usage: [how much?]
  (nothing): [do you deliver?]
`;
    const left = (operation) => edited({ ...SHOP, "examples.yaml": EXAMPLES_FILE }, operation)["examples.yaml"];
    const withFaqs = (...renaming) => edit.renamedFaqs({ "examples.yaml": EXAMPLES_FILE }, new Map(renaming));

    it("takes a field's near misses along, or away", () => {
      expect(left((it) => edit.renamePart(it, "field", "rooms", "areas"))).toBe(
        EXAMPLES_FILE.replace("rooms", "areas"),
      );
      expect(left((it) => edit.removeValue(it, "rooms", "hall"))).toBe(EXAMPLES_FILE.replace(/ {2}hall.*\n/, ""));
      expect(left((it) => edit.removeField(it, "rooms"))).toBe(EXAMPLES_FILE.replace(/rooms:.*doubt]\n/s, ""));
    });

    it("takes an FAQ's questions along, or away", () => {
      expect(withFaqs(["hours", "times"])["examples.yaml"]).toBe(EXAMPLES_FILE.replace("hours", "times"));
      expect(withFaqs(["usage", undefined])["examples.yaml"]).toBe(EXAMPLES_FILE.replace(/ {2}usage.*\n/, ""));
      expect(withFaqs(["usage", "hours"])["examples.yaml"]).toContain("hours: [open today?, how much?]");
      expect(withFaqs(["rooms", "areas"])).toEqual({});
    });
  });

  it("cannot be one that is taken", () => {
    expect(reasonOf(SHOP, (project) => edit.renamePart(project, "node", "gel", "bait"))).toEqual(["name_taken"]);
  });
});

describe("removing", () => {
  it.each([
    ["a field that a guard reads", (project) => edit.removeField(project, "poisoning"), ["protects"]],
    ["a field that a safety rule reads", (project) => edit.removeField(project, "pets"), ["protects"]],
    ["the node of a guard", (project) => edit.removeNode(project, "emergency"), ["protects"]],
    ["a field that is asked", (project) => edit.removeField(project, "location"), ["needed", "location"]],
  ])("%s is refused", (_, operation, reason) => expect(reasonOf(SHOP, operation)).toEqual(reason));

  it("says first what else goes", () => {
    const project = edit.openProject({
      ...SHOP,
      "tests/a.yaml": "- { name: In, turns: [{ answers: { location: indoor } }, { action: back }] }",
    });
    expect(edit.consequencesOf(project, edit.removeValue(project, "location", "indoor")).map(Object.values)).toEqual([
      ["node", "location", "changed"],
      ["field", "location", "changed"],
      ["test", "In", "changed"],
      ["node", "gel", "cut_off"],
    ]);
  });
});

describe("the written work that an edit drops", () => {
  const project = edit.openProject({ ...SHOP, "examples.yaml": "rooms:\n  hall: [by the door]\n" });
  const dropped = (operation, from = project) =>
    edit.droppedContent(from, operation(from)).map(({ path }) => path.slice(-2).join("."));

  it.each([
    ["options", (it) => edit.setFieldType(it, "species", "text"), ["values.leafcutter", "values.argentine"]],
    ["limits", (it) => edit.setFieldType(it, "nest_depth", "text"), ["nest_depth.min", "nest_depth.max"]],
    [
      "an edge's own",
      (it) => edit.connect(it, wayOf(it, "location", "0"), undefined),
      ["0.outcome", "0.example_message"],
    ],
    ["taught examples", (it) => edit.removeValue(it, "rooms", "hall"), ["values.hall", "rooms.hall"]],
  ])("holds %s", (_, operation, places) => expect(dropped(operation)).toEqual(places));

  it("holds nothing that is only moved, or that the editor made up", () => {
    expect(dropped((it) => edit.setFieldType(it, "species", "list"))).toEqual([]);
    expect(dropped((it) => edit.moveEntry(it, ["flows.yaml", "nodes", "location", "edges", 0], 1))).toEqual([]);
    expect(dropped((it) => edit.moveToFile(it, ["flows.yaml", "nodes", "pets"], "more.yaml"))).toEqual([]);
    const added = edit.addEdge(project, "nest", edit.dataOf({ can_find_nest: false }));
    expect(dropped((it) => edit.connect(it, wayOf(it, "nest", "1"), undefined), added)).toEqual([]);
  });
});

it.each([
  ["to: nest,", "to: nset,", "unknown-node/name"],
  [", example_message: on my roses", "", "missing-example/edge"],
  [", example_message: my dog ate the bait", "", "missing-example/guard"],
  ["recommend: [sugar_gel]", "recommend: [nest_powder]", "unsafe-product/node"],
  ["  bait: {", "  lost: { say: Hi }\n  bait: {", "unreachable-node/node"],
  ["  poisoning: { type", "  idle: { type: text }\n  poisoning: { type", "unused-field/field"],
])("mends %j as %j, which is %s", async (from, to, code) => {
  const next = mended(shopWith("flows.yaml", from, to), code);
  expect(check(next).findings.map((finding) => finding.code)).not.toContain(code);
  await passes(next);
});

it("shows any condition as rows, and writes them back with the same meaning", () => {
  for (const when of [
    { a: 1, b: { gt: 1, lte: 2 } },
    { any: [{ a: 1 }, { b: 2, c: 3 }] },
    { all: [{ a: { not: 1 } }, { a: { not: 2 } }] },
    { count: { group: "g", is: true, gte: 2 } },
  ])
    expect(edit.joinCondition(edit.splitCondition(edit.dataOf(when)))).toEqual(edit.dataOf(when));
});

it("keeps comments and untouched lines through random operations, and can go back", () => {
  const pick = (items, at: number) => [...items][at % [...items].length];
  const way = (project, at) => pick(edit.allWaysOf(project), at);
  const node = (project, at) => pick(edit.nodesOf(project).keys(), at);
  const operations = [
    (project, a) => edit.insertStep(project, way(project, a), { kind: "confirm", text: "A #1: b" }).project,
    (project, a) =>
      edit.insertStep(project, way(project, a), {
        kind: "ask",
        text: "A",
        field: { type: "enum", label: "A", options: ["x", "y"] },
      }).project,
    (project, a, b) => edit.connect(project, way(project, a), node(project, b)),
    (project, a) => edit.renamePart(project, "node", node(project, a), `n${a}`),
    (project, a) => edit.addOption(project, "behaviour", `Option ${a}`).project,
    (project) => edit.addEmergency(project, "Fire", "Run").project,
    (project, a) => {
      const path = pick(edit.shownTextsOf(project), a);
      return edit.setIn(project, path, edit.withText(edit.getIn(project, path), ["es", "en"], "en", `- ${a}`));
    },
  ];
  const move = fc.tuple(fc.constantFrom(...operations), fc.nat(), fc.nat());
  const property = fc.property(fc.array(move, { minLength: 1, maxLength: 4 }), (moves) => {
    let before = GARDEN;
    for (const [operation, a, b] of moves) {
      fc.pre(!reasonOf(before, (project) => operation(project, a, b)));
      const next = edited(before, (project) => operation(project, a, b));
      for (const file of Object.keys(next).filter((name) => next[name] !== before[name])) {
        expect(edit.commentsOf(next[file]).sort()).toEqual(edit.commentsOf(before[file]).sort());
        const removed = diffLines(before[file], next[file]).filter((part) => part.removed);
        expect(removed.reduce((sum, { count }) => sum + count, 0)).toBeLessThanOrEqual(10);
      }
      const back = edited(next, () => edit.openProject(before));
      expect(edit.same(edit.openProject(back), edit.openProject(before))).toBe(true);
      before = next;
    }
    // An ending that now leads on keeps its `result` or `feedback_after`, for the author to move.
    const isBroken = (code: string) => /^(syntax|unknown|schema.(?!no-exits|result|nothing-to-ask-later))/.test(code);
    expect(codesIn(before).filter(isBroken)).toEqual([]);
  });
  fc.assert(property, { seed: 17, numRuns: 30 });
});

it("takes no node for a branch unless it says so", () => {
  const kinds = [{ branch: true }, { sya: "Hello", next: "a" }].map((node) => edit.stepKindOf(edit.dataOf(node)));
  expect(kinds).toEqual(["branch", "unknown"]);
});

describe("the stock hand-off", () => {
  const BLANK = edited(
    { "flows.yaml": "format: 1\nname: Blank\nstart: x\n", "products.csv": "id,name\ngel,Gel\n" },
    (it) => {
      const { project, id } = edit.ensureHandoff(it, ["flows.yaml"]);
      return edit.connect(project, edit.startOf(project), id);
    },
  );
  const kindsIn = (sources) =>
    [...edit.nodesOf(edit.openProject(sources)).values()].map(({ data }) => edit.stepKindOf(data));
  const atStart = (step, ends?: boolean) =>
    edited(BLANK, (it) => edit.insertStep(it, edit.startOf(it), step, ends).project);
  const GEL = { kind: "recommend", subject: ["gel"] };

  it.each([GEL, { kind: "say", text: "Water it less" }, { kind: "handoff", text: "Brakes" }])(
    "gives way to %j",
    async (step) => {
      expect(kindsIn(atStart(step))).toEqual([step.kind]);
      await passes(atStart(step));
    },
  );

  it("follows a recommendation only when staff ask for that", () => {
    expect(kindsIn(atStart(GEL, false))).toEqual(["recommend", "handoff"]);
  });

  it("is carried past a question, and stays for the answers that still need it", async () => {
    const asked = mended(atStart({ kind: "confirm", text: "Indoors" }), "dead-end/answer");
    const sold = edited(asked, (it) => edit.insertStep(it, wayOf(it, "indoors", "yes"), GEL).project);
    const targetsOf = (id: string) => edit.waysOf(edit.openProject(sold), id).flatMap(({ to }) => to ?? []);
    expect([targetsOf("indoors"), targetsOf("recommend")]).toEqual([["recommend", "needs_a_person"], []]);
    await passes(sold);
  });

  it("still comes after a message to a customer whom a try did not help", () => {
    const tried = edit.openProject(atStart({ kind: "try", text: "Sweep" }));
    const { project, id } = edit.insertStep(tried, wayOf(tried, "sweep", "failed"), { kind: "say", text: "Sorry" });
    expect(wayOf(project, id, "next").to).toBe("needs_a_person");
  });

  it("is not made for a way back that has somewhere to go", () => {
    const looped = edited(GUIDE, (it) => edit.connectBack(it, wayOf(it, "jam", "no"), "light"));
    expect(kindsIn(looped)).toEqual(kindsIn(GUIDE));
  });

  it("is left alone once staff have written in it", () => {
    const written = edited(BLANK, (it) => edit.setIn(it, ["flows.yaml", "nodes", "needs_a_person", "text"], "Call us"));
    expect(kindsIn(edited(written, (it) => edit.insertStep(it, edit.startOf(it), GEL).project))).toContain("handoff");
  });
});

it("drops a picture with the last step that shows it, and keeps one that is not used yet", () => {
  const flow = "nodes:\n  a: { say: A, image: images/old.png }\n  b: { say: B, image: images/old.png }\n";
  const start = { "flows.yaml": flow, "images/old.png": "1", "images/new.png": "2", "images/next.png": "3" };
  const shown = (sources, id) =>
    edited(sources, (it) => edit.setIn(it, ["flows.yaml", "nodes", id, "image"], "images/new.png"));
  expect(Object.keys(shown(start, "a"))).toEqual(Object.keys(start));
  const replaced = shown(shown(start, "a"), "b");
  expect(Object.keys(replaced)).toEqual(["flows.yaml", "images/new.png", "images/next.png"]);
  expect(edit.unusedPictures(replaced)).toEqual(["images/next.png"]);
});

describe("a flow that is put over another", () => {
  const flow = {
    "flows.yaml": "format: 1\nname: New\nlanguages: [es, en]\nstart: a\nnodes: { a: { say: { es: Hola, en: Hi } } }\n",
  };

  it("takes the old one's files away, and leaves the FAQs their examples", async () => {
    const next = edit.replaceFlow({ ...GARDEN, "images/a.png": "1", "cases.jsonl": "{}" }, flow);
    expect(Object.keys(next).sort()).toEqual(["examples.yaml", "faq.yaml", "flows.yaml", "products.yaml"]);
    expect([...edit.readYaml(next["examples.yaml"]).data.keys()]).toEqual(["(faq)"]);
    await passes(next);
  });

  it("keeps the shop's catalogue over the one that it brings", () => {
    const own = { "catalogue.tsv": "ours", "catalogue.mapping.yaml": "ours", "products.csv": "ours" };
    const brought = { ...flow, "catalogue.csv": "theirs", "products.yaml": "theirs", "faq.yaml": "theirs" };
    expect(edit.replaceFlow(own, brought)).toEqual({ ...own, ...flow, "faq.yaml": "theirs" });
  });
});
