import { comparable, unescapeFormula } from "#text";
import { type Data, dictOf, flagOf, getIn, textOf } from "../data.ts";
import { fieldNamesOf, isMonth, MONTH, typeOf, valuesOf } from "../flow/names.ts";
import { isLongOption, STOCK } from "../flow/texts.ts";
import { fieldsOf, nodesOf, type Project, perProject } from "../project.ts";
import { cellWith, marksIn, overNewYear } from "./cells.ts";

type Finder = (text: string) => string | undefined;

/** Finds a value by its key, or else as a spreadsheet leaves it: in other capitals, or by one of its labels. */
export function finderOf(labels: ReadonlyMap<string, readonly string[]>): Finder {
  const keys = new Map<string, string | undefined>();
  // A spelling that two values share names neither.
  for (const [key, texts] of labels)
    for (const spelt of [key, ...texts].map(comparable))
      keys.set(spelt, keys.has(spelt) && keys.get(spelt) !== key ? undefined : key);
  return (text) => (labels.has(text) ? text : keys.get(comparable(unescapeFormula(text))));
}

/** Finds the field that a heading means: by its name, however that is spelt, or else by one of its labels. */
export function headingFinderOf(labels: ReadonlyMap<string, readonly string[]>): Finder {
  const spelt = (text: string) => comparable(text.trim().replace(/\s+/g, "_"));
  const names = new Map([
    ...[...labels].flatMap(([name, texts]) => texts.map((text) => [spelt(text), name] as const)),
    ...[...labels.keys()].map((name) => [spelt(name), name] as const),
  ]);
  return (heading) => (labels.has(heading) ? heading : names.get(spelt(unescapeFormula(heading))));
}

const translationsOf = (text: Data | undefined) =>
  [text, ...dictOf(text).values()].flatMap((each) => textOf(each) ?? []);

/** A spreadsheet turns 2-4 into a date, and leaves 2..4 alone. */
const withDots = (range: string) => range.replace(/^(-?[\d.,]*\d)\s*[-–—]\s*(?=-?\d)/, "$1..");

function monthsIn(range: string): string[] {
  const [from = 0, to = 0] = /^(\d+)\.\.(\d+)$/.exec(range)?.slice(1).map(Number) ?? [];
  const isRange = from >= 1 && from <= to && to <= 12;
  return isRange ? Array.from({ length: to - from + 1 }, (_, at) => String(from + at)) : [range];
}

/** The words by which a table may name a flow's fields and their values. */
export const vocabularyOf = perProject((project: Project) => {
  const fields = new Map<string, string[]>(isMonth(project, MONTH) ? [[MONTH, Object.values(STOCK.month)]] : []);
  const values = new Map<string, Map<string, string[]>>();
  for (const name of fieldNamesOf(project)) {
    const { data } = fieldsOf(project).get(name) ?? nodesOf(project).get(name) ?? {};
    const labelsOf = (key: string) => {
      const option = getIn(data, ["values", key]);
      return translationsOf(isLongOption(option) ? getIn(option, ["label"]) : option);
    };
    fields.set(name, translationsOf(data?.get("label")));
    values.set(name, new Map(valuesOf(project, name).map((key) => [key, labelsOf(key)])));
  }

  const finders = new Map<string, Finder>();
  function valueFinder(field: string): Finder {
    if (typeOf(project, field) === "boolean") return (text) => flagOf(text)?.toString();
    if (!finders.has(field)) finders.set(field, finderOf(values.get(field) ?? new Map()));
    return finders.get(field) as Finder;
  }

  /** A cell with ids in place of labels. */
  function cellOf(sign: string, written: string): string {
    const find = valueFinder(sign);
    const textsOf = (text: string) => {
      if (isMonth(project, sign)) return (overNewYear(text) ?? [withDots(text)]).flatMap(monthsIn);
      return [typeOf(project, sign) === "number" ? withDots(text) : (find(text) ?? text)];
    };
    return cellWith(
      marksIn(written, find).flatMap(({ text, isRare }) => textsOf(text).map((each) => ({ text: each, isRare }))),
    );
  }

  return {
    fieldOf: headingFinderOf(fields),
    valueFinder,
    cellOf,
    /** The same for two flows that read every table alike. */
    key: JSON.stringify(
      [...fields].map((field) => [field, typeOf(project, field[0]), [...(values.get(field[0]) ?? [])]]),
    ),
  };
});
