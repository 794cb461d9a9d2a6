import { describe, expect, it } from "vitest";
import { check, mergeSources } from "#flow";
import { versionOf } from "../../../../test/support/shop.ts";
import { generatedTable, LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import * as edit from "../index.ts";

const FILE = "troubles.csv";
const SHOP = tableShop();

function edited(sources, ...operations) {
  const before = edit.openProject(sources);
  const after = operations.reduce((project, operation) => operation(project), before);
  const files = Object.entries({ ...sources, ...edit.saveProject(sources, before, after) });
  return Object.fromEntries(files.filter(([, text]) => text !== null));
}
const errorsIn = (sources) =>
  check(sources).findings.flatMap(({ severity, code }) => (severity === "error" ? code : []));
const tableIn = (sources, file = FILE) => edit.signsOf(edit.openProject(sources).get(file));
const fieldsIn = (sources) => [...edit.fieldsOf(edit.openProject(sources)).keys()];
const setCell = (row, sign, cell) => (project) => edit.setCell(project, FILE, row, sign, cell);
const upload =
  (text, choices = {}) =>
  (project) =>
    edit.uploadSigns(project, FILE, "trouble", text, { adds: ["rows", "signs"], replaces: false, ...choices });

describe("a table in the editor", () => {
  it("changes one cell, and keeps the title and the delimiter", () => {
    const saved = (text) => `Our troubles\n${text.replaceAll(",", ";")}`;
    const after = edited(tableShop(saved(LEAF_TABLE)), setCell("mildew", "spots", "false|(true)"));
    const flags = LEAF_TABLE.replaceAll("yes", "true").replaceAll(",no", ",false");
    expect(after[FILE]).toBe(saved(flags.replace("white,,", "white,false|(true),")));
  });

  it("is left as it was written by an edit of something else", () => {
    expect(edited(SHOP, (project) => edit.setIn(project, ["flows.yaml", "name"], "Stems"))[FILE]).toBe(LEAF_TABLE);
  });

  it("loses nothing of a repeated row, an unknown column or a cell under no heading", () => {
    const table = `${LEAF_TABLE.replace("sticky", "stiky")}rust,white,,often,,,stray\n`;
    const after = edited(tableShop(table), setCell("rust", "size", "9"))[FILE];
    expect(after).toMatch(/^trouble,colour,spots,stiky,size,places,\n.*\nrust,white,,often,,,stray\n$/s);
  });

  it("follows a renamed field, and a changed label that it went by", () => {
    const byLabels = tableShop(LEAF_TABLE.replaceAll("brown", "Dark brown"));
    const relabel = (project) => edit.setIn(project, ["flows.yaml", "fields", "colour", "values", "brown"], "Tan");
    const rename = (from, to) => (project) => edit.renamePart(project, "field", from, to);
    expect(errorsIn(edited(byLabels, relabel))).toEqual([]);
    const unlabelled = tableShop(LEAF_TABLE, ["label: Colour, ", ""]);
    const after = edited(unlabelled, rename("colour", "hue"), rename("trouble", "pest"));
    expect([errorsIn(after), after[FILE].split("\n")[0]]).toEqual([[], "pest,hue,spots,sticky,size,places"]);
  });

  it("loses the row, the column or the marks of what is removed, and gains a row with a value", () => {
    const after = edited(
      SHOP,
      (project) => edit.removeRow(project, FILE, "blight"),
      (project) => edit.removeValue(project, "colour", "brown"),
      (project) => edit.removeField(project, "places"),
      (project) => edit.removeSign(project, FILE, "size"),
      (project) => edit.addOption(project, "trouble", "Red mites").project,
    );
    expect(after[FILE].split("\n")).toEqual([
      "trouble,colour,spots,sticky",
      ...["rust,orange,true,false", "aphids,green|black,false,true", "scale,,false,true", "mildew,white,,false"],
      ...["red_mites,,,", ""],
    ]);
    expect(fieldsIn(after)).toEqual(["trouble", "colour", "spots", "sticky", "ill"]);
  });

  it("keeps a field that it goes by when the question for it is removed", () => {
    const asked = tableShop(
      LEAF_TABLE,
      ["start: which", "start: first"],
      ["nodes:", "nodes:\n  first: { ask: spots, next: which }"],
    );
    expect(edited(asked, (project) => edit.removeNode(project, "first"))).toEqual(SHOP);
  });

  it("is made with its step, leads to a person when unsure, and goes with it", () => {
    const step = { kind: "identify", field: { type: "enum", label: "Products", options: ["Sand", "Clay"] } };
    const added = edited(SHOP, (project) => edit.insertStep(project, edit.startOf(project), step).project);
    const project = edit.openProject(added);
    const id = edit.startOf(project).to;
    expect(added["products_2.csv"]).toBe("products\nsand\nclay\n");
    expect(edit.waysOf(project, id).map(({ to }) => to)).toEqual(["needs_a_person", "which"]);
    const removed = edited(
      added,
      (now) => edit.removeNode(now, id),
      (now) => edit.removeNode(now, "needs_a_person"),
    );
    expect(removed).toEqual(SHOP);
  });

  it.each([
    ["orange|", "ornge|", ["rows", "rust", "colour"]],
    ["2..6", '"6..2"', ["rows", "scale", "size"]],
    ["sticky", "stiky", ["signs", "stiky"]],
    ["mildew,", "Mould,", ["rows", "Mould"]],
  ])("finds the cell of a finding: %s → %s", (from, to, path) => {
    const sources = tableShop(`Title\r\n\r\n${LEAF_TABLE.replace(from, to)}`);
    const finding = check(sources).findings.find(({ rule }) => rule.startsWith("unknown"));
    expect(edit.signsLocator(sources[FILE], edit.openProject(sources), "trouble")(finding)).toEqual(path);
  });

  it("holds 1,000 rows by 200 signs", () => {
    const after = edited(generatedTable(1_000, 200), (project) =>
      edit.setCell(project, "kinds.csv", "c999", "s199", "v0|v1|v2"),
    );
    const { rows, signs } = tableIn(after, "kinds.csv");
    expect([rows.size, signs.length, after["kinds.csv"].endsWith(",v0|v1|v2\n")]).toEqual([1_000, 200, true]);
  }, 60_000);
});

describe("an uploaded table", () => {
  const SHEET = "Our key\n;Colour;Webs;Legs;Season\nRust;Dark brown;no;0;Wet\nRed mites;Red;sí|(no);6-8;Dry|(wet)\n";

  it("adds rows and signs of the kinds that their cells show, and keeps what it lacks", () => {
    const after = edited(SHOP, upload(SHEET));
    const project = edit.openProject(after);
    expect(["webs", "legs", "season"].map((name) => edit.typeOf(project, name))).toEqual(["boolean", "number", "enum"]);
    expect(after[FILE]).toContain("\nrust,brown,true,false,1..3,leaf,false,0,wet\n");
    expect(after[FILE]).toContain("\nred_mites,Red,,,,,true|(false),6..8,dry|(wet)\n");
    expect(errorsIn(after)).toEqual(["unknown-value/choice"]);
    expect(errorsIn(edited(SHOP, upload(SHEET, { adds: ["rows", "signs", "options"] })))).toEqual([]);
  });

  it("replaces the rows and the signs on request", () => {
    const after = edited(SHOP, upload(SHEET, { replaces: true }));
    expect(edit.valuesOf(edit.openProject(after), "trouble")).toEqual(["rust", "red_mites"]);
    expect(fieldsIn(after)).toEqual(["trouble", "colour", "ill", "webs", "legs", "season"]);
  });

  it.each(['trouble,colour\n"rust,orange\n', "colour,trouble\norange,rust\n"])("is no table: %j", (text) => {
    expect(edit.readSigns(text, edit.openProject(SHOP), "trouble")).toBeUndefined();
  });

  it.each([",", ";"])("is downloaded with %s, runs no formula, and reads back the same", (delimiter) => {
    const table = LEAF_TABLE.replace("1..3", "-2-3").replace(">=5", "(5)").replace("2..6", "2-6");
    const sources = tableShop(
      table,
      ["min: 0", "min: -5"],
      ["rust: Rust", 'rust: "=1+1, or; so"'],
      ["label: Size", 'label: "@Size"'],
    );
    const text = edit.exportSigns(edit.openProject(sources), tableIn(sources), "es", delimiter);
    const cells = text.split(/[,;\r\n"]+/);
    expect(cells).toEqual(expect.arrayContaining(["'@Size", "'=1+1", "'-2..3", "[5]", "2..6", "Dark brown", "Sí"]));
    expect(edited(sources, upload(text, { replaces: true }))).toEqual(sources);
    const compiled = (files) => versionOf(files).flow.nodes.get("which").table;
    expect(compiled({ ...sources, [FILE]: text })).toEqual(compiled(sources));
  });
});

describe("two editors of one table", () => {
  const merged = (mine, theirs, sides?) =>
    mergeSources({ base: SHOP, mine: edited(SHOP, mine), theirs: edited(SHOP, theirs), languages: ["en"], sides });
  const cellIn = ({ sources }, row, sign) => edit.cellIn(tableIn(sources), row, sign);

  it("keep both cells of one row, and are asked about one cell", () => {
    const both = merged(setCell("rust", "size", "7"), setCell("rust", "colour", "orange"));
    expect([both.conflicts, cellIn(both, "rust", "size"), cellIn(both, "rust", "colour")]).toEqual([[], "7", "orange"]);
    const clash = merged(setCell("rust", "size", "7"), setCell("rust", "size", "8"), ["theirs"]);
    expect(clash.conflicts).toMatchObject([{ file: FILE, path: ["rows", "rust", "size"], mine: "7", theirs: "8" }]);
    expect(cellIn(clash, "rust", "size")).toBe("8");
  });

  it("keep a cell of a sign that the other renamed, and a new row each", () => {
    const renamed = merged(setCell("rust", "size", "7"), (project) =>
      edit.renamePart(project, "field", "size", "width"),
    );
    expect([renamed.conflicts, cellIn(renamed, "rust", "width"), errorsIn(renamed.sources)]).toEqual([[], "7", []]);
    const row = (label) => (project) => edit.addOption(project, "trouble", label).project;
    expect([...tableIn(merged(row("Mites"), row("Snails")).sources).rows.keys()].slice(-2)).toEqual([
      "mites",
      "snails",
    ]);
  });

  it.each([
    ["sign", (project) => edit.removeSign(project, FILE, "size")],
    ["row", (project) => edit.removeRow(project, FILE, "rust")],
    ["step", (project) => edit.removeNode(project, "which")],
  ])("are asked about a %s that one removed and the other edited", (_, remove) => {
    const [kept, gone] = ["mine", "theirs"].map((side) => merged(setCell("rust", "size", "7"), remove, [side, side]));
    expect([kept.conflicts.length, errorsIn(kept.sources)]).toEqual([1, []]);
    expect(tableIn(kept.sources)).toEqual(tableIn(edited(SHOP, setCell("rust", "size", "7"))));
    expect(gone.sources).toEqual(edited(SHOP, remove));
  });

  it("keep two new tables of one name apart", () => {
    const add = (way, options) => (project) =>
      edit.insertStep(project, edit.waysOf(project, "which")[way], {
        kind: "identify",
        field: { type: "enum", label: "Soil", options },
      }).project;
    const { sources } = merged(add(0, ["Sand"]), add(1, ["Clay"]));
    expect([sources["soil.csv"], sources["soil_2.csv"]]).toEqual(["soil\nclay\n", "soil_2\nsand\n"]);
  });
});
