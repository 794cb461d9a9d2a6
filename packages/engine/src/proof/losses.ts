import type { Facts } from "#protocol";
import { remember } from "../flow/cache.ts";
import { type Condition, fieldsIn } from "../flow/condition.ts";
import type { Flow, Guard, NeverTogether, SafetyRule } from "../flow/flow.ts";
import { guardsInOrder } from "../flow/guards.ts";
import type { Version } from "../flow/knowledge.ts";
import { rivalsOf, rulesFor } from "../flow/safety.ts";
import { isHandoff, isUrgent } from "../flow/steps.ts";
import { nodeOf } from "../position/walk.ts";
import { ALL, type Choices, type Diagram, NONE, TooComplex } from "./diagram.ts";
import { Encoding } from "./encoding.ts";
import { Numbers } from "./numbers.ts";
import { sharedTerms } from "./shared-terms.ts";

/** With `facts`, the rule or guard acted before and no longer does. They are absent if the proof ran out of budget. */
type Loss = { readonly facts: Facts | undefined } & (
  | { readonly rule: SafetyRule; readonly products: readonly string[] }
  | { readonly guard: Guard }
  | { readonly apart: NeverTogether; readonly products: readonly string[] }
);

/** Every safety rule and guard of `before` that `after` does not keep in full. It compares meanings, not texts. */
export function lossesOf({ flow: old }: Version, { flow: next, knowledge }: Version): Loss[] {
  const { fields, inSharedTerms } = sharedTerms(old, next);
  const both: Flow = {
    ...next,
    fields,
    computed: undefined,
    nodes: new Map(),
    guards: [...old.guards, ...next.guards].map((guard) => ({ ...guard, when: inSharedTerms(guard.when) })),
    safety: [...old.safety, ...next.safety].map((rule) => ({ ...rule, onlyIf: inSharedTerms(rule.onlyIf) })),
  };
  const read = [...both.guards.map(({ when }) => when), ...both.safety.map(({ onlyIf }) => onlyIf)].flatMap(fieldsIn);
  const encoding = new Encoding(both, new Map(read.map((field) => [field, Infinity])));
  const { sets } = encoding;
  const numbers = new Numbers(encoding);
  const holding = (condition: Condition) => encoding.holds(inSharedTerms(condition));
  const allowedBy = (rules: readonly SafetyRule[]) => rules.reduce((set, it) => sets.and(set, holding(it.onlyIf)), ALL);
  const without = (set: Diagram, other: Diagram) => sets.and(set, sets.not(other));

  /** It answers as many of the lost condition's fields as it can: "pets: yes" shows more than that nothing is known. */
  function factsAmong(gap: Diagram, [lost, ...others]: readonly Condition[]): Facts | undefined {
    let set = gap;
    for (const field of fieldsIn(lost)) {
      const answered = sets.and(
        set,
        encoding.where(field, (value) => value !== undefined),
      );
      if (answered !== NONE) set = answered;
    }
    const choices: Choices = new Map();
    sets.choose(set, choices);
    const figures = [lost, ...others].flatMap((condition) => encoding.figuresIn(condition));
    const values = numbers.valuesFor([{ choices, unknownOf: (field) => field }], figures);
    return values && { ...encoding.factsOf(choices), ...Object.fromEntries(values) };
  }

  /** Null when `make` leaves no facts. `others` are the other conditions that it reads. */
  function witness(lost: Condition, others: readonly Condition[], make: () => Diagram) {
    try {
      const gap = make();
      const facts = numbers.untilSettled(() => {
        const open = sets.and(gap, numbers.open);
        return open === NONE ? undefined : factsAmong(open, [lost, ...others].map(inSharedTerms));
      });
      numbers.readmitUndecided();
      return sets.and(gap, numbers.open) === NONE ? null : { facts };
    } catch (error) {
      if (error instanceof TooComplex) return { facts: undefined };
      throw error;
    }
  }

  function ruleLoss(rule: SafetyRule): Loss[] {
    const gaps = new Map<readonly SafetyRule[], ReturnType<typeof witness>>();
    const gapIn = (rules: readonly SafetyRule[]) =>
      remember(gaps, rules, () =>
        witness(
          rule.onlyIf,
          rules.map(({ onlyIf }) => onlyIf),
          () => without(allowedBy(rules), holding(rule.onlyIf)),
        ),
      );
    const present = rule.products.filter((id) => knowledge.products.has(id));
    const products = present.filter((id) => gapIn(rulesFor(next, id)));
    // A `where` that matches nothing today still guards what is added tomorrow.
    const twins = next.safety.filter(({ where }) => JSON.stringify(where) === JSON.stringify(rule.where));
    const gap =
      products[0] === undefined
        ? present.length === 0 && rule.where && gapIn(twins)
        : gapIn(rulesFor(next, products[0]));
    return gap ? [{ rule, products, ...gap }] : [];
  }

  /** The facts for which the first guard that holds is one of those wanted. */
  function firing(flow: Flow, wanted: (guard: Guard) => boolean): Diagram {
    let [found, rest] = [NONE, ALL];
    for (const [, guard] of guardsInOrder(flow)) {
      if (wanted(guard)) found = sets.or(found, sets.and(rest, holding(guard.when)));
      rest = without(rest, holding(guard.when));
    }
    return found;
  }

  function guardLoss(guard: Guard): Loss[] {
    const asGrave = (other: Guard) => gravityOf(next, other) >= gravityOf(old, guard);
    const gap = witness(
      guard.when,
      [...old.guards, ...next.guards].map(({ when }) => when),
      () =>
        without(
          firing(old, (each) => each === guard),
          firing(next, asGrave),
        ),
    );
    return gap ? [{ guard, ...gap }] : [];
  }

  function apartLoss(apart: NeverTogether): Loss[] {
    const present = apart.products.filter((id) => knowledge.products.has(id));
    const products = present.filter((id) => present.some((other) => other !== id && !rivalsOf(next, id).has(other)));
    return products.length > 0 ? [{ apart, products, facts: undefined }] : [];
  }

  const ofRules = [...old.safety.flatMap(ruleLoss), ...(old.neverTogether ?? []).flatMap(apartLoss)];
  return [...ofRules, ...old.guards.flatMap(guardLoss)];
}

/** Two for a guard that leads to an emergency, one for any other hand-off. One that comes only after a wait is none. */
function gravityOf(flow: Flow, { to }: Guard): number {
  let node = nodeOf(flow, to);
  while (node.kind !== "wait" && node.edges[0] && !node.edges[0].when) node = nodeOf(flow, node.edges[0].to);
  return Number(isHandoff(node)) + Number(isUrgent(node));
}
