import type { Facts, Value } from "#protocol";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, Guard } from "../flow/flow.ts";
import { perFlow } from "../flow/per-flow.ts";
import { isEmergency } from "../flow/steps.ts";
import { factOf } from "./facts.ts";

export interface Confirmation {
  readonly field: string;
  readonly value: Value;
  /** The guard that the value would set off. */
  readonly guard?: Guard;
  /** A guard or safety fact: nothing new is said or shown until it is settled. */
  readonly blocks: boolean;
}

/**
 * The doubt that cannot wait for its question, if any: one that would set off a guard, an emergency first, then one
 * about a safety fact, then one about an answer already given.
 */
export function confirmation(flow: Flow, facts: Facts, doubts: Facts): Confirmation | undefined {
  const entries = Object.entries(doubts);
  const guarded = entries.flatMap(([field, value]) =>
    flow.guards
      .filter(({ when }) => holds(when, { ...facts, [field]: value }) && !holds(when, facts))
      .map((guard) => ({ field, value, guard, blocks: true })),
  );
  if (guarded.length > 0) return guarded.find(({ guard }) => isEmergency(flow, guard)) ?? guarded[0];
  const unsafe = entries.find(([field]) => safetyFields(flow).has(field));
  const [field, value] = unsafe ?? entries.find(([name]) => factOf(facts, name) !== undefined) ?? [];
  return field === undefined || value === undefined ? undefined : { field, value, blocks: unsafe !== undefined };
}

const safetyFields = perFlow((flow) => new Set(flow.safety.flatMap(({ onlyIf }) => fieldsOf(onlyIf))));
