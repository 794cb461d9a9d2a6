import type { Answers, Facts, Update, Value } from "#protocol";
import { areSameKind } from "#text";
import { factOf, sameValue, UNSURE, withAnswers } from "../facts.ts";
import { perFlow, remember } from "../flow/cache.ts";
import type { Field } from "../flow/field.ts";
import type { Flow } from "../flow/flow.ts";
import { convertibleUnit, inFieldUnit, offeredUnits, writtenMeasure } from "../flow/measures.ts";
import { isCustomers } from "../flow/steps.ts";
import { whyInvalid, whyInvalidInput } from "../flow/validate.ts";

/** The facts after `answers`, less those that depended on a value that changed and were not given again. */
export function revise(flow: Flow, facts: Facts, answers: Answers): Facts {
  const changed = Object.keys(answers).filter(
    (name) => factOf(facts, name) !== undefined && !sameValue(factOf(facts, name), answers[name]),
  );
  const all = { ...answers };
  // The loop also visits what it appends, which is the cascade.
  for (const name of changed) {
    for (const dependent of dependents(flow).get(name) ?? []) {
      if (Object.hasOwn(all, dependent) || factOf(facts, dependent) === undefined) continue;
      all[dependent] = null;
      changed.push(dependent);
    }
  }
  return withAnswers(facts, all);
}

const dependents = perFlow((flow) => {
  const byParent = new Map<string, string[]>();
  for (const { name, dependsOn } of flow.fields.values())
    for (const parent of dependsOn) remember(byParent, parent, () => []).push(name);
  return byParent;
});

/** The fact that a button leaves: it replaces the old one, except in a text field that appends. */
export function factFromButton(field: Field, held: Value | undefined, value: Value | null): Value | null {
  if (value === null || value === UNSURE) return value;
  if (field.type === "list" && typeof value === "object") {
    return [...field.values.keys()].filter((key) => value.includes(key));
  }
  if (field.type !== "text" || typeof value !== "string") return value;
  // A number pasted from a contact comes wrapped in marks that set its direction.
  if (field.format === "phone" && !field.append) return value.replace(/\p{Cf}/gu, "").trim();
  return field.append && held !== undefined && held !== UNSURE ? `${held}\n\n${value.trim()}` : value.trim();
}

/** The fact that typed words leave: like a button, but a list gains or loses items. */
export function factFromUpdate(field: Field, held: Value | undefined, { value, remove }: Update): Value | null {
  if (field.type !== "list" || typeof value !== "object" || !value?.length) return factFromButton(field, held, value);
  if (typeof held !== "object") return remove ? (held ?? null) : factFromButton(field, held, value);
  return factFromButton(field, held, remove ? held.filter((item) => !value.includes(item)) : [...held, ...value]);
}

interface InvalidAnswer {
  readonly field: string;
  readonly message: string;
  /** The customer may answer this field, and only the value is wrong. */
  readonly misfits?: true;
}

/** One sentence for each answer that cannot be applied. `language` says how figures in a text are read. */
export function invalidAnswers(
  flow: Flow,
  facts: Facts,
  answers: Answers,
  language = flow.languages[0],
): InvalidAnswer[] {
  return Object.entries(answers).flatMap(([name, given]): InvalidAnswer[] => {
    const field = flow.fields.get(name);
    if (!field) return [{ field: name, message: `No field is called "${name}".` }];
    if (!isCustomers(flow, name)) return [{ field: name, message: `"${name}" is not the customer's to answer.` }];
    const value = inFieldUnit(field, given, language);
    if (value === null) return [];
    const reason =
      whyNotConverted(field, value, language) ??
      whyInvalidInput(field, value) ??
      whyInvalid(field, factFromButton(field, factOf(facts, name), value));
    return reason ? [{ field: name, message: `"${name}" ${reason}.`, misfits: true }] : [];
  });
}

function whyNotConverted(field: Field, answer: Value, language: string): string | undefined {
  const [written, own] = [writtenMeasure(field, answer, language), convertibleUnit(field)];
  if (!written || !own) return undefined;
  return written.unit && areSameKind(written.unit, own)
    ? "has a number that can be read in two ways"
    : `must be in a unit such as ${offeredUnits(field)?.join(", ")}`;
}
