import { expect, it } from "vitest";
import { importDiagram } from "#flow";
import { versionOf } from "../../../test/support/shop.ts";
import { tableShop } from "../../../test/support/table-shop.ts";
import { timedShop } from "../../../test/support/timed-shop.ts";
import { diagramOf, toMermaid, toSvg } from "./index.ts";

const textsOf = ({ lines }) => lines.map(({ text }) => text);
const boxOf = (sources, id: string, language = "en") =>
  textsOf(diagramOf(versionOf(sources), language).boxes.find(({ node }) => node === id));
const firstArrowOf = (sources, id: string, language = "en") =>
  textsOf(diagramOf(versionOf(sources), language).arrows.find(({ from }) => from.node === id));

it("shows a table's size, the most that it asks, and its results on the arrows", () => {
  const lines = ["Table · which", "Trouble", "troubles.csv", "Rows: 5 · Signs: 5", "Questions: at most 12"];
  expect(boxOf(tableShop(), "which")).toEqual(lines);
  expect(firstArrowOf(tableShop(), "which")).toEqual(["1 · Aphids or Scale"]);
});

it("shows how long a wait is, and when an ending asks", () => {
  expect(boxOf(timedShop(), "settle", "es")).toEqual(["Espera · settle", "1 día"]);
  expect(boxOf(timedShop(), "shade")).toContain("Asks whether it worked after 14 days");
});

it.each([
  ["[6, 7, 8]", "en", "Month: June or July or August"],
  ["{ gte: 9 }", "en", "Month: from September to December"],
  ["{ gt: 2, lt: 6 }", "es", "Mes: de marzo a mayo"],
])("names the months %s", (months, language, words) => {
  expect(firstArrowOf(timedShop(["[6, 7, 8]", months]), "season", language)).toEqual([words]);
});

it.each([
  ["a table", tableShop()],
  ["time", timedShop()],
])("draws a flow with %s as a picture, and as Mermaid that can be read again", async (_, sources) => {
  const diagram = diagramOf(versionOf(sources));
  expect(await toSvg(diagram)).toContain("14 days");
  const bytes = Buffer.from(toMermaid(diagram));
  const { flow, findings } = await importDiagram({ tenant: "shop", file: "map.mmd", bytes });
  expect(findings.filter(({ severity }) => severity === "error")).toEqual([]);
  expect(flow).toContain("14 days");
});
