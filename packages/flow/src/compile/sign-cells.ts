import { finderOf, marksIn, overNewYear } from "#edit";
import {
  type Bounds,
  type Cell,
  type Choice,
  type Field,
  isMonth,
  type NumberField,
  type Scalar,
  whyInvalid,
} from "#engine";
import { readNumber, unescapeFormula } from "#text";
import type { Reporter } from "../findings/report.ts";
import { booleanOf, type Item } from "../syntax/item.ts";

export const valueFinder = (values: ReadonlyMap<string, Choice>) =>
  finderOf(new Map([...values].map(([key, { label }]) => [key, Object.values(label)])));

/** Reads the cells of one column, such as `dry|(wet)`. */
export function cellReader(field: Field, language: string, report: Reporter): (item: Item | undefined) => Cell {
  const find = "values" in field ? valueFinder(field.values) : undefined;
  function read(text: string, { at }: Item): Scalar | Bounds | undefined {
    const about = { text, field: field.name };
    if ("values" in field)
      return (
        find?.(text) ?? report.add("unknown-value/choice", at, about, report.offer(text, [...field.values.keys()]))
      );
    if (field.type !== "number") return booleanOf({ text }) ?? report.add("unknown-value/yes-or-no", at, about);
    const range = readRange(text, language);
    if (range === undefined) return report.add("unknown-value/range", at, about);
    const why = whyOutside(field, range);
    return why ? report.add("unknown-value/misfit", at, { ...about, why }) : range;
  }
  return (item) =>
    marksIn(unescapeFormula(item?.text ?? ""), find).flatMap(({ text, isRare }) =>
      ((isMonth(field) && overNewYear(text)) || [text]).flatMap((part) => {
        const value = item && read(part, item);
        return value === undefined ? [] : { value, isRare };
      }),
    );
}

const RELATIONS: Readonly<Record<string, keyof Bounds>> = {
  "<": "lt",
  "<=": "lte",
  "≤": "lte",
  ">": "gt",
  ">=": "gte",
  "≥": "gte",
};

/** `3`, `2-4`, `2..4`, `<2` or `>=4`. Both ends of a range count. */
function readRange(text: string, language: string): number | Bounds | undefined {
  const numberOf = (written: string | undefined) => readNumber(written ?? "", language)[0];
  const [, sign = "", bound] = /^([<>]=?|[≤≥])(.+)$/.exec(text) ?? [];
  const relation = RELATIONS[sign];
  if (relation) return numberOf(bound) === undefined ? undefined : { [relation]: numberOf(bound) };
  const [, from, to] = /^(.{0,40}?\d)\s*(?:\.\.|…|[-–—]|\sto\s|\sa\s)(.{1,40})$/.exec(text) ?? [];
  const [gte, lte] = [numberOf(from), numberOf(to)];
  if (from === undefined) return numberOf(text);
  return gte !== undefined && lte !== undefined && gte <= lte ? { gte, lte } : undefined;
}

/** Why no answer can lie in a range. */
function whyOutside(field: NumberField, range: number | Bounds): string | undefined {
  if (typeof range === "number") return whyInvalid(field, range);
  const [low = -Infinity, high = Infinity] = [range.gte ?? range.gt, range.lte ?? range.lt];
  const { min = -Infinity, max = Infinity, integer } = field;
  if (low > max || range.gt === max) return whyInvalid(field, low + 1);
  if (high < min || range.lt === min) return whyInvalid(field, high - 1);
  return integer && Math.ceil(low) > high ? whyInvalid(field, low) : undefined;
}
