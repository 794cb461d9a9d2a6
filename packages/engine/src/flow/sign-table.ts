import type { Value } from "#protocol";
import type { Scalar } from "../facts.ts";
import { type Bounds, within } from "./condition.ts";
import type { Field } from "./field.ts";

/** One of the things that a cell lists: a value, or for a number field a range. */
export interface Mark {
  readonly value: Scalar | Bounds;
  readonly isRare: boolean;
}

/** An empty cell fits any answer. */
export type Cell = readonly Mark[];

/** A column. It has one cell for each of the table's candidates. */
export interface Sign {
  readonly field: Field;
  readonly cells: readonly Cell[];
}

/** An expert's table of candidates by signs. */
export interface SignTable {
  /** The name of its source. */
  readonly file: string;
  /** The first column: values of the field that is identified. */
  readonly candidates: readonly string[];
  readonly signs: readonly Sign[];
}

/** `any` is an empty cell's, and `against` is an answer that a cell does not list. */
export type Fit = "usual" | "rare" | "any" | "against";

/** Of several items that were picked from a list, the one that fits best counts. */
export function fitOf(cell: Cell, answer: Value): Fit {
  if (cell.length === 0) return "any";
  const items = typeof answer === "object" ? answer : [answer];
  const listed = cell.filter(({ value }) =>
    items.some((item) => (typeof value === "object" ? within(value, Number(item)) : value === item)),
  );
  if (listed.length === 0) return "against";
  return listed.some(({ isRare }) => !isRare) ? "usual" : "rare";
}

/** One answer of each kind that a sign's cells can tell apart. Numbers come in rising order. */
export function possibleAnswers({ field, cells }: Sign): Scalar[] {
  if ("values" in field) return [...field.values.keys()];
  if (field.type !== "number") return [true, false];
  const { min = -Infinity, max = Infinity, integer } = field;
  const named = cells.flat().flatMap(({ value }) => (typeof value === "object" ? Object.values(value) : value));
  const points = [...new Set([min, max, ...named].map(Number))].filter(Number.isFinite).sort((a, b) => a - b);
  const answers = points.flatMap((point, at) => {
    const next = points[at + 1];
    const above = integer || next === undefined ? Math.floor(point) + 1 : (point + next) / 2;
    return [...(at === 0 ? [Math.ceil(point) - 1] : []), point, ...(above < (next ?? Infinity) ? [above] : [])];
  });
  return answers.filter((it) => it >= min && it <= max && (!integer || Number.isInteger(it)));
}
