import { escapeFormula } from "#text";
import { type Data, dictOf, same, textOf } from "../data.ts";
import { FlowLabels, typeOf, valuesOf } from "../flow/names.ts";
import type { Project } from "../project.ts";
import { cellWith, marksIn } from "./cells.ts";
import { layoutOf, readSigns } from "./read-signs.ts";
import { writeRecords } from "./records.ts";
import { type Signs, signsOf } from "./table.ts";
import { vocabularyOf } from "./vocabulary.ts";

const recordsOf = ({ identifies, signs, rows }: Signs) => [
  [identifies, ...signs].map((name) => name.trim()),
  ...[...rows].map(([row, cells]) => [row.trim(), ...signs.map((sign) => textOf(dictOf(cells).get(sign)) ?? "")]),
];

/**
 * The text of a table in `project`. A file that still reads as that table is left as it is. Any other is written with
 * ids, which outlast a change of labels, and keeps its title and its delimiter.
 */
export function writeSigns(old: string | undefined, project: Project, data: Data | undefined): string {
  const table = signsOf(data);
  if (old !== undefined && same(readSigns(old, project, table.identifies), data)) return old;
  const { title, delimiter } = layoutOf(old ?? "", project);
  return title + writeRecords(recordsOf(table), delimiter);
}

/** For Excel: by labels wherever they read back, with the UTF-8 mark, CRLF, and no cell that it would run. */
export function exportSigns(project: Project, table: Signs, language: string, delimiter: "," | ";"): string {
  const [labels, { fieldOf, valueFinder }] = [new FlowLabels(project, language), vocabularyOf(project)];
  const heading = (name: string) => {
    const label = labels.field(name);
    return fieldOf(label) === name && !/[",;|]/.test(label) ? label : name;
  };
  const wordsOf = (field: string) =>
    new Map(
      (typeOf(project, field) === "number" ? [] : valuesOf(project, field)).map((value) => {
        const label = labels.value(field, value);
        // A spreadsheet may take a label that begins with a digit for a date.
        return [value, valueFinder(field)(label) === value && !/^\d|[|()[\]]/.test(label) ? label : value];
      }),
    );
  const [names = [], ...records] = recordsOf(table);
  const words = names.map(wordsOf);
  function shown(cell: string, at: number): string {
    if (at === 0) return words[at]?.get(cell) ?? cell;
    const marks = marksIn(cell).map(({ text, isRare }) => ({ text: words[at]?.get(text) ?? text, isRare }));
    // A spreadsheet takes (5) for -5.
    return cellWith(marks, /^\([\d.,]+\)$/.test(cell) ? "[]" : "()");
  }
  const rows = [names.map(heading), ...records.map((cells) => cells.map(shown))];
  const text = writeRecords(
    rows.map((cells) => cells.map(escapeFormula)),
    delimiter,
  );
  return `\uFEFF${text.replaceAll("\n", "\r\n")}`;
}
