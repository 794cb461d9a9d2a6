import type { Value } from "#protocol";
import { type Scalar, UNSURE } from "../facts.ts";
import { perFlow, remember } from "../flow/cache.ts";
import { leavesOf, operandsOf, type Test } from "../flow/condition.ts";
import type { Field, NumberField, TextField } from "../flow/field.ts";
import type { Flow } from "../flow/flow.ts";
import { possibleAnswers } from "../flow/sign-table.ts";
import { isIdentify } from "../flow/steps.ts";
import { whyInvalid } from "../flow/validate.ts";
import { allComputed, conditionsOf } from "./conditions.ts";
import { ROOT } from "./unroll.ts";

/**
 * One value for each kind of value that the flow can tell apart: every number in a gap between its bounds behaves
 * alike, and so does every text that it does not name. For a list, the items that it names and one that it does not.
 */
export function samplesOf(flow: Flow, field: Field): readonly Scalar[] {
  const named = [...(constants(flow).get(field.name) ?? [])].filter((value) => value !== UNSURE);
  switch (field.type) {
    case "boolean":
      return [true, false];
    case "enum":
    case "list": {
      const keys = [...field.values.keys()];
      const tested = new Set(named);
      const others = keys.filter((key) => !tested.has(key)).slice(0, 2);
      return keys.filter((key) => tested.has(key) || others.includes(key));
    }
    case "number":
      return numbers(field, cutsOf(flow, field));
    case "text":
      return [...otherText(field, named), ...named];
    case "photo":
      return ["photo"];
  }
}

/** The numbers at which the flow may treat the field differently, in order. */
export function cutsOf(flow: Flow, field: NumberField): number[] {
  const named = [...(constants(flow).get(field.name) ?? [])].filter((value) => typeof value === "number");
  return [...new Set([...named, field.min ?? [], field.max ?? []].flat())].sort((a, b) => a - b);
}

function numbers(field: NumberField, cuts: readonly number[]): number[] {
  const beyond = (cut: number) => Math.max(1, Math.abs(cut) * Number.EPSILON * 2);
  const gaps = cuts.map((cut, index) => {
    const next = cuts[index + 1] ?? Infinity;
    const whole = Math.floor(cut) + beyond(cut);
    return whole < next ? whole : cut / 2 + next / 2;
  });
  const [lowest = 2] = cuts;
  // Round numbers in a gap come before its bounds, since they make the plainer counterexample.
  return [...new Set([...gaps, ...cuts, Math.ceil(lowest) - beyond(lowest)])].filter(
    (value) => !whyInvalid(field, value),
  );
}

const TEXTS = {
  email: (n: number) => [`name${n || ""}@example.com`, `${n}@b.c`],
  phone: (n: number) => [`555 010 ${1000 + n}`, String(100_000 + n)],
  url: (n: number) => [`https://example.com/${n || ""}`, `http://${n.toString(36)}a`],
  plain: (n: number) => [`some text${n ? ` ${n}` : ""}`, String.fromCodePoint(97 + n)],
};

function otherText(field: TextField, named: readonly Scalar[]): string[] {
  const candidates = Array.from({ length: named.length + 1 }, (_, n) => TEXTS[field.format ?? "plain"](n)).flat();
  return candidates.filter((text) => !named.includes(text) && !whyInvalid(field, text)).slice(0, 1);
}

/** The values that the flow's conditions, outcomes and tables name, by field. */
const constants = perFlow((flow) => {
  const byField = new Map<string, Set<Scalar>>();
  const note = (field: string, values: readonly Scalar[]) => {
    const set = remember(byField, field, () => new Set());
    for (const value of values) set.add(value);
  };
  const choicesOf = (name: string) => {
    const field = flow.fields.get(name);
    return field && "values" in field ? [...field.values.keys()] : [];
  };
  for (const leaf of conditionsOf(flow).flatMap(leavesOf))
    for (const { name } of leaf.kind === "computed" ? [] : operandsOf(leaf))
      note(name, "test" in leaf ? namedBy(leaf.test) : choicesOf(name));
  for (const { formula } of allComputed(flow))
    if (formula.kind === "table") note(formula.name, choicesOf(formula.name));
  for (const { identifies, table } of [...flow.nodes.values()].filter(isIdentify)) {
    note(identifies, table.candidates);
    for (const sign of table.signs) note(sign.field.name, possibleAnswers(sign));
  }
  note(ROOT, [...flow.guards.keys()]);
  for (const { edges } of flow.nodes.values()) {
    for (const { outcome = {} } of edges) {
      for (const [field, value] of Object.entries<Value>(outcome)) note(field, [value].flat());
    }
  }
  return byField;
});

export function namedBy(test: Test): readonly Scalar[] {
  switch (test.kind) {
    case "one_of":
      return test.values;
    case "not":
      return namedBy(test.test);
    case "has":
      return [test.value];
    case "range":
      return [test.gt, test.gte, test.lt, test.lte].filter((bound) => bound !== undefined);
    case "empty":
    case "known":
      return [];
  }
}
