import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { versionOf, writeProject } from "../../../../test/support/shop.ts";
import { generatedTable, LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { workbookOf } from "../../../../test/support/workbook.ts";
import { check, readSources, writeSources } from "../index.ts";

const tableOf = (sources) => versionOf(sources).flow.nodes.get("which").table;
const found = (sources) =>
  check(sources)
    .findings.filter(({ rule }) => rule !== "missing-translation")
    .map(({ code, file, line, column }) => (file.endsWith(".csv") ? `${code} ${line}:${column}` : code));
const foundWith = (from, to) => found(tableShop(LEAF_TABLE.replace(from, to)));

describe("a table", () => {
  it("has no finding when it is sound", () => {
    expect(found(tableShop())).toEqual([]);
  });

  it.each([
    ["an unknown column", "sticky", "stiky", ["unknown-field/name 1:22"]],
    ["an unknown value", "orange|", "ornge|", ["unknown-value/choice 2:6"]],
    ["an unknown rare value", "(black)", "(blak)", ["unknown-value/choice 3:8"]],
    ["neither yes nor no", "white,,", "white,often,", ["unknown-value/yes-or-no 6:14"]],
    ["a range that a spreadsheet made a date", "2..6", "06-feb", ["unknown-value/range 5:20"]],
    ["a range upside down", "2..6", "6..2", ["unknown-value/range 5:20"]],
    ["a range outside its field", "2..6", "60..70", ["unknown-value/misfit 5:20"]],
    ["a range above its field's most", "2..6", ">50", ["unknown-value/misfit 5:20"]],
    ["a range below its field's least", "2..6", "<0", ["unknown-value/misfit 5:20"]],
    ["a repeated row", /$/, "rust,white,,,,", ["schema/row-twice 7:1"]],
    ["a missing row", /mildew.*/, "", ["schema/row-missing 1:1"]],
    ["an unknown row", /$/, "mites,white,,,,", ["unknown-value/choice 7:1"]],
    ["a row with no name", /$/, ",white,,,,", ["schema/row-without-name 7:1"]],
    ["a column twice", "sticky", "Spots", ["syntax/column-twice 1:22"]],
    ["a cell under no heading", "2..6,stem", "2..6,stem,bud", ["syntax/stray-cell 5:30"]],
    ["another first column", "trouble,colour", "colour,trouble", ["schema/first-column 1:1"]],
    ["no rows", /\n.*/s, "", ["schema/empty-table 1:1"]],
    ["nothing at all", /.*/s, "", ["schema/empty-table 1:1"]],
    ["two rows alike", /scale.*/, "scale,green|black,no,yes,1..3,stem|bud", ["alike-rows/pair 5:1"]],
    ["a row that another covers", /scale.*/, "scale,green,no,yes,1..3,stem|bud", ["alike-rows/pair 5:1"]],
  ])("with %s is a finding at its cell", (_, from, to, findings) => {
    expect(foundWith(from, to)).toEqual(findings);
  });

  it("that can never decide is an error", () => {
    const table = `trouble,spots\n${["rust", "blight", "aphids", "scale", "mildew"].map((row, at) => `${row},${at % 2 ? "yes|(no)" : "no|(yes)"}`).join("\n")}`;
    expect(found(tableShop(table))).toContain("schema/never-decides 1:1");
    expect(check(tableShop(table)).version).toBeNull();
  });

  it.each([
    ["table: troubles.csv", "table: other.csv", "unknown-file/include"],
    ["table: troubles.csv", "table: ../troubles.csv", "unknown-file/not-a-table"],
    ["table: troubles.csv", "at_most: 3", "schema/no-table"],
    ["identify: trouble", "identify: spots", "schema/identified-not-enum"],
    ["type: boolean, label: Spots", "type: text, label: Spots", "schema/not-a-sign 1:16"],
    [', question: "Spots?"', "", "doubtful-text/sign-without-question"],
  ])("is named rightly: %s → %s", (from, to, finding) => {
    expect(found(tableShop(LEAF_TABLE, [from, to]))).toContain(finding);
  });

  it("has no range without a whole number, where its field takes no other", () => {
    const whole = (range) => found(tableShop(LEAF_TABLE.replace("2..6", range), ["max: 50", "max: 50, integer: true"]));
    expect([whole("2.2..2.8"), whole("2.2..3")]).toEqual([["unknown-value/misfit 5:20"], []]);
  });

  it("takes a season that runs over the new year", () => {
    const withMonths = (season) => tableShop(LEAF_TABLE.replace("size", "month").replace("2..6", season));
    expect(tableOf(withMonths("(11-2)"))).toEqual(tableOf(withMonths("(11..12)|(1..2)")));
  });

  it("is refused past its limits", () => {
    for (const sources of [generatedTable(1_001, 2), generatedTable(2, 201)])
      expect(found(sources)).toEqual(["schema/table-too-large 1:1"]);
  });
});

describe("a table as spreadsheets save it", () => {
  const clean = tableOf(tableShop());

  it.each([
    [
      "semicolons and Windows line ends",
      (text) => `\uFEFFsep=;\r\n${text.replaceAll(",", ";").replaceAll("\n", "\r\n")}`,
    ],
    ["tabs", (text) => text.replaceAll(",", "\t")],
    ["a title, and empty rows and columns", (text) => `Our troubles,,\n,,\n${text.replace(/^.+$/gm, ",$&,,\n,,")}`],
    ["every cell in quotes", (text) => text.replace(/[^,\n]+/g, '"$&"')],
    ["capitals and spaces", (text) => text.toUpperCase().replaceAll("|", " | ").replaceAll("(", "( ")],
    ["labels in place of keys", (text) => text.replaceAll("brown", "Dark brown")],
    ["its own word for the first column", (text) => text.replace("trouble", "What it is")],
    ["an empty corner", (text) => text.replace("trouble", "")],
    ["an empty corner after an empty column", (text) => text.replace("trouble", "").replace(/^.+$/gm, ",$&")],
    ["TRUE and FALSO", (text) => text.replaceAll("yes", "TRUE").replaceAll(",no", ",FALSO")],
    [
      "other ways to write ranges",
      (text) => text.replace("1..3", "1-3").replace("1..3", "1 – 3").replace(">=5", "≥ 5").replace("2..6", "2 to 6"),
    ],
  ])("reads the same with %s", (_, save) => {
    expect(tableOf(tableShop(save(LEAF_TABLE)))).toEqual(clean);
  });

  it("takes several rare values in one pair of brackets, decimal commas and negative ranges", () => {
    const table = LEAF_TABLE.replace("orange|(brown),yes,no,1..3", '(orange|brown)|white,yes,no,"-2--1|1,5-2,5"');
    const { signs } = tableOf(tableShop(table, ["min: 0", "min: -5"]));
    expect(signs[0].cells[0].map(({ isRare }) => isRare)).toEqual([true, true, false]);
    expect(signs[3].cells[0].map(({ value }) => value)).toEqual([
      { gte: -2, lte: -1 },
      { gte: 1.5, lte: 2.5 },
    ]);
  });

  it.each(["troubles.xlsx", "troubles.csv"])("is read from a workbook that the flow names as %s", async (name) => {
    const root = writeProject({ shop: tableShop(LEAF_TABLE, ["troubles.csv", name]) });
    const rows = LEAF_TABLE.split("\n").map((line) => line.split(","));
    writeFileSync(join(root, "flows/shop/Troubles.xlsx"), workbookOf(...rows));
    expect((await readSources(root, "shop")).findings.map(({ code }) => code)).toEqual(["ignored-file/other-read"]);

    rmSync(join(root, "flows/shop/troubles.csv"));
    const { sources, findings } = await readSources(root, "shop");
    expect([findings, tableOf(sources)]).toEqual([[], clean]);

    const { written } = await writeSources(root, "shop", [["troubles.csv", LEAF_TABLE]]);
    expect(written).toEqual([expect.stringMatching(/Troubles\.old-\w+\.xlsx$/), "flows/shop/troubles.csv"]);
    expect((await readSources(root, "shop")).findings).toEqual([]);
  });

  it("is read from disk in other capitals and another encoding, and only if the flow names it", async () => {
    const root = writeProject({ shop: { ...tableShop(), "notes.csv": "private" } });
    rmSync(join(root, "flows/shop/troubles.csv"));
    writeFileSync(join(root, "flows/shop/Troubles.CSV"), `\uFEFF${LEAF_TABLE}`, "utf16le");
    const { sources, findings } = await readSources(root, "shop");
    expect([findings, Object.keys(sources).sort()]).toEqual([[], ["flows.yaml", "products.yaml", "troubles.csv"]]);
    expect(tableOf(sources)).toEqual(clean);
  });
});
