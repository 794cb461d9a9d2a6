import { LRUCache } from "lru-cache";
import { unescapeFormula } from "#text";
import type { Dict, Path } from "../data.ts";
import type { Project } from "../project.ts";
import { findSignsHeader } from "./find-header.ts";
import { parseRecords, readRecords } from "./records.ts";
import { emptySigns, signsData } from "./table.ts";
import { vocabularyOf } from "./vocabulary.ts";

/** The latest reading of each text. */
const readings = new LRUCache<string, { key: string; data: Dict | undefined }>({
  max: 50,
  maxSize: 12e6,
  sizeCalculation: (_, text) => text.length + 1,
});

/** A table's file in its parts. */
export function layoutOf(saved: string, project: Project) {
  const text = saved.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  const { start, delimiter } = findSignsHeader(text, vocabularyOf(project).fieldOf);
  return { title: text.slice(0, start), delimiter, body: text.slice(start) };
}

/** Adds spaces to a name that it has been given before. */
function distinct(taken: Iterable<string> = []): (name: string) => string {
  const counts = new Map([...taken].map((name) => [name, 1]));
  return (name) => {
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    return name + " ".repeat(count);
  };
}

/** Where the rows' names and the signs are. Undefined for what is no table of `identifies`. */
function outlineOf(text: string, project: Project, identifies: string) {
  const { fieldOf } = vocabularyOf(project);
  const layout = layoutOf(text, project);
  const records = readRecords(layout.body, layout.delimiter)?.filter((cells) => cells.some(Boolean));
  if (!records) return undefined;
  const [headings = [], ...others] = records;
  const used = new Set<number>();
  for (const cells of records) for (const [at, cell] of cells.entries()) if (cell) used.add(at);
  const [first = 0, ...rest] = [...used].sort((a, b) => a - b);
  const headingAt = (at: number) => unescapeFormula(headings[at] ?? "");
  if ((fieldOf(headingAt(first)) ?? identifies) !== identifies) return undefined;
  const nameOf = distinct([identifies]);
  return {
    ...layout,
    first,
    signs: new Map(rest.map((at) => [at, nameOf(fieldOf(headingAt(at)) ?? headingAt(at))])),
    // A printed sheet repeats its header on every page.
    rows: others.filter((cells) => cells.some((cell, at) => cell !== headings[at])),
  };
}

function read(text: string, project: Project, identifies: string): Dict | undefined {
  const { valueFinder, cellOf } = vocabularyOf(project);
  const outline = outlineOf(text, project, identifies);
  if (!outline) return undefined;
  // A column has few different cells.
  const columns = [...outline.signs].map(([at, sign]) => ({ at, sign, known: new Map<string, string>() }));
  const [find, nameOf] = [valueFinder(identifies), distinct()];
  const rows = outline.rows.map((record) => {
    const cells = new Map<string, string>();
    for (const { at, sign, known } of columns) {
      const written = record[at] ?? "";
      if (!known.has(written)) known.set(written, cellOf(sign, unescapeFormula(written)));
      const cell = known.get(written);
      if (cell) cells.set(sign, cell);
    }
    const name = unescapeFormula(record[outline.first] ?? "");
    return [nameOf(find(name) ?? name), cells] as const;
  });
  return signsData({ ...emptySigns(identifies), signs: [...outline.signs.values()], rows: new Map(rows) });
}

/** A table's file as `Signs` data. Undefined when a quote is left open, or its first column is another field's. */
export function readSigns(text: string, project: Project, identifies: string): Dict | undefined {
  const key = identifies + vocabularyOf(project).key;
  const known = readings.get(text);
  if (known?.key === key) return known.data;
  const data = read(text, project, identifies);
  readings.set(text, { key, data });
  return data;
}

/** Returns a function from a place in a table's file to the path of its heading, its row or its cell. */
export function signsLocator(text: string, project: Project, identifies: string) {
  const outline = outlineOf(text, project, identifies);
  const lines = outline?.body.split("\n") ?? [];
  const above = (outline?.title.split("\n").length ?? 1) - 1;
  const find = vocabularyOf(project).valueFinder(identifies);
  return ({ line, column }: { line: number; column: number }): Path => {
    const written = lines[line - 1 - above];
    if (!outline || written === undefined) return [];
    const cellsIn = (part: string) =>
      (parseRecords(part, outline.delimiter) ?? parseRecords(`${part}"`, outline.delimiter))?.[0] ?? [""];
    const sign = outline.signs.get(cellsIn(written.slice(0, column - 1)).length - 1);
    if (line - 1 === above) return sign === undefined ? [] : ["signs", sign];
    const name = unescapeFormula(cellsIn(written)[outline.first] ?? "");
    return ["rows", find(name) ?? name, ...(sign === undefined ? [] : [sign])];
  };
}
