import type { Bounds, Condition, Flow, Operand, Relation, Test } from "#engine";
import type { Facts, Value } from "#protocol";
import { read, valueIn } from "./arithmetic.ts";

// The oracle reads conditions by itself, so that it cannot share a bug with the engine.

export { valueIn };

export const isAnswered = (value: Value | null | undefined) =>
  value !== undefined && value !== null && value !== "unsure";

export const isSame = (a: Value | undefined, b: Value | undefined) =>
  a === b || (typeof a === "object" && typeof b === "object" && String(a.toSorted()) === String(b.toSorted()));

/** A computed value that `told` has under the same name is read from there. */
export function isTrue(condition: Condition, facts: Facts, told?: Flow["computed"]): boolean {
  const valueFor = ({ name, computed }: Operand) =>
    read({ name, computed: computed && (told?.get(name) ?? computed) }, facts);
  if (condition.kind === "test") return meets(valueIn(facts, condition.field), condition.test);
  if (condition.kind === "computed") {
    const { computed, test } = condition;
    return meets(valueFor({ name: computed.name, computed }), test);
  }
  if (condition.kind === "compare")
    return compares(valueFor(condition.left), condition.relation, valueFor(condition.right));
  if (condition.kind === "count") {
    const met = condition.fields.filter((field) => meets(valueIn(facts, field), condition.test));
    return isBetween(met.length, condition);
  }
  const met = condition.of.filter((part) => isTrue(part, facts, told)).length;
  return condition.kind === "all" ? met === condition.of.length : met > 0;
}

export function fieldsIn(condition: Condition): string[] {
  if (condition.kind === "test") return [condition.field];
  if (condition.kind === "computed") return [...condition.computed.inputs];
  if (condition.kind === "compare")
    return [...new Set([condition.left, condition.right].flatMap(({ name, computed }) => computed?.inputs ?? name))];
  return [...new Set(condition.kind === "count" ? condition.fields : condition.of.flatMap(fieldsIn))];
}

function compares(left: Value | undefined, relation: Relation, right: Value | undefined): boolean {
  if (!isAnswered(left) || !isAnswered(right)) return false;
  if (relation !== "is" && relation !== "is_not") return isBetween(Number(left), { [relation]: right });
  const others = [right].flat();
  return [left].flat().some((item) => others.includes(item)) === (relation === "is");
}

function meets(value: Value | undefined, test: Test): boolean {
  const items = value === undefined ? [] : [value].flat();
  if (test.kind === "known") return isAnswered(value) === test.known;
  if (test.kind === "one_of") return items.some((item) => test.values.includes(item));
  if (!isAnswered(value)) return false;
  if (test.kind === "not") return !meets(value, test.test);
  if (test.kind === "range") return typeof value === "number" && isBetween(value, test);
  return Array.isArray(value) && (test.kind === "has" ? value.includes(test.value) : items.length === 0);
}

export const isBetween = (n: number, { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity }: Bounds) =>
  !(n <= gt || n < gte || n >= lt || n > lte);
