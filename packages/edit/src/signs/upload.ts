import { comparable } from "#text";
import { type Data, dictOf, flagOf } from "../data.ts";
import { typeOf, valuesOf } from "../flow/names.ts";
import { removeValues, withoutUnused } from "../flow/remove.ts";
import { addField, addOptions } from "../flow/steps.ts";
import { fieldsOf, type Project } from "../project.ts";
import { marksIn } from "./cells.ts";
import { readSigns } from "./read-signs.ts";
import { cellIn, type Signs, signsOf, withSigns } from "./table.ts";
import { vocabularyOf } from "./vocabulary.ts";

/** What an uploaded table names and the flow lacks, as it is written there. */
export interface Lacking {
  readonly rows: readonly string[];
  /** Each with all that its cells list. */
  readonly signs: ReadonlyMap<string, readonly string[]>;
  /** By a sign that the flow has. */
  readonly options: ReadonlyMap<string, readonly string[]>;
}

interface UploadChoices {
  /** Which of the things that the flow lacks are added to it. The others stay in the table, where the check finds them. */
  readonly adds: readonly (keyof Lacking)[];
  /** Removes the rows and the signs that the upload does not have. */
  readonly replaces: boolean;
}

/** Without the blank ones, and with one of those that differ only in capitals or accents. */
function spellingsIn(texts: Iterable<string>): string[] {
  const first = new Map<string, string>();
  for (const text of texts) if (!first.has(comparable(text))) first.set(comparable(text), text.trim());
  return [...first.values()].filter(Boolean);
}

export function lackingFor(project: Project, table: Signs): Lacking {
  const { fieldOf, valueFinder } = vocabularyOf(project);
  const unknownIn = (sign: string) => {
    const find = valueFinder(sign);
    const cells = new Set([...table.rows.keys()].map((row) => cellIn(table, row, sign)));
    return spellingsIn(
      [...cells].flatMap((cell) => marksIn(cell, find).flatMap(({ text }) => (find(text) ? [] : text))),
    );
  };
  const withOptions = table.signs.filter((sign) => ["enum", "list"].includes(typeOf(project, sign) ?? ""));
  return {
    rows: spellingsIn(table.rows.keys()).filter((row) => !valueFinder(table.identifies)(row)),
    signs: new Map(spellingsIn(table.signs).flatMap((sign) => (fieldOf(sign) ? [] : [[sign, unknownIn(sign)]]))),
    options: new Map(withOptions.map((sign) => [sign, unknownIn(sign)] as const).filter(([, all]) => all.length > 0)),
  };
}

const RANGE = /^([<>]=?|[≤≥])?\s*-?[\d.,]+(\s*(\.\.|[-–—]|to|a)\s*-?[\d.,]+)?$/;

/** The kind of answer of a new sign, by what its cells list. */
function guessedType(texts: readonly string[]): "boolean" | "number" | "enum" {
  if (texts.every((text) => flagOf(text) !== undefined)) return "boolean";
  return texts.every((text) => RANGE.test(text)) ? "number" : "enum";
}

function withLacking(start: Project, table: Signs, adds: UploadChoices["adds"]): Project {
  const { rows, signs, options } = lackingFor(start, table);
  const [file] = fieldsOf(start).get(table.identifies)?.path ?? [];
  let project = adds.includes("rows") ? addOptions(start, table.identifies, rows).project : start;
  for (const [sign, labels] of adds.includes("options") ? options : [])
    project = addOptions(project, sign, labels).project;
  for (const [label, texts] of adds.includes("signs") ? signs : []) {
    const type = guessedType(texts);
    project = addField(project, { type, label, options: type === "enum" ? texts : undefined }, file).project;
  }
  return project;
}

/** Brings the rows and signs of a file that `readSigns` can read into a table. Throws `CannotEdit`. */
export function uploadSigns(start: Project, file: string, identifies: string, text: string, choices: UploadChoices) {
  const project = withLacking(start, signsOf(readSigns(text, start, identifies)), choices.adds);
  const [own, given] = [signsOf(project.get(file)), signsOf(readSigns(text, project, identifies))];
  const leftOut = own.signs.filter((sign) => !given.signs.includes(sign));
  if (choices.replaces) {
    const gone = valuesOf(project, identifies).filter((value) => !given.rows.has(value));
    return withoutUnused(removeValues(withSigns(project, file, given), identifies, gone), leftOut);
  }
  const rows = new Map<string, Data>(own.rows);
  for (const [row, cells] of given.rows) {
    const kept = [...dictOf(own.rows.get(row))].filter(([sign]) => leftOut.includes(sign));
    rows.set(row, new Map([...kept, ...dictOf(cells)]));
  }
  return withSigns(project, file, { identifies, signs: [...new Set([...own.signs, ...given.signs])], rows });
}
