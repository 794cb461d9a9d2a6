import type { Facts } from "#protocol";
import { safetyFields } from "../events/doubts.ts";
import { factOf, sameValue } from "../facts.ts";
import { perFlow, remember } from "../flow/cache.ts";
import { type Condition, fieldsIn } from "../flow/condition.ts";
import type { Flow, FlowNode } from "../flow/flow.ts";
import { reachableFrom } from "../flow/search-graph.ts";
import { questionsAt } from "../flow/steps.ts";

/**
 * What was said of a later problem that may be true of an earlier one too, such as a new pet. That is everything
 * except the answers that tell the two problems apart and, unless it is `strict`, what depends on those.
 */
export function sharedFacts(flow: Flow, earlier: Facts, later: Facts, strict: boolean): Facts {
  const differs = (name: string) => factOf(earlier, name) !== undefined && !sameValue(earlier[name], later[name]);
  const distinguishing = Object.keys(later).filter((name) => differs(name) && namesTheProblem(flow, name));
  const isOwn = (name: string) => (strict ? distinguishing.includes(name) : dependsOnAny(flow, name, distinguishing));
  const shared = Object.entries(later).filter(([name]) => flow.fields.get(name)?.keep || !isOwn(name));
  return Object.fromEntries(shared);
}

function dependsOnAny(flow: Flow, name: string, fields: readonly string[]): boolean {
  const above = new Set([name]);
  for (const each of above) for (const parent of flow.fields.get(each)?.dependsOn ?? []) above.add(parent);
  return fields.some((field) => above.has(field));
}

const verdicts = perFlow(() => new Map<string, boolean>());

/** Whether a field says which problem this is, rather than how dangerous it is. In doubt it is taken as a danger. */
function namesTheProblem(flow: Flow, name: string): boolean {
  return remember(verdicts(flow), name, () =>
    flow.fields.get(name)?.type === "enum"
      ? hasDependents(flow, name) || hasProductsForEach(flow, name) || forksTheDiagnosis(flow, name)
      : hasDependents(flow, name) && !safetyFields(flow).has(name),
  );
}

const hasDependents = (flow: Flow, name: string) =>
  [...flow.fields.values()].some(({ dependsOn }) => dependsOn.includes(name));

/** One rule wants some values of the field and another wants others, so no value is simply the safest. */
function hasProductsForEach(flow: Flow, name: string): boolean {
  const wanted = (condition: Condition): (readonly unknown[])[] => {
    if (condition.kind === "all") return condition.of.flatMap(wanted);
    const isOwn = condition.kind === "test" && condition.field === name;
    return isOwn && condition.test.kind === "one_of" ? [condition.test.values] : [];
  };
  const sets = flow.safety.flatMap(({ onlyIf }) => wanted(onlyIf));
  return sets.some((one) => sets.some((other) => !one.some((value) => other.includes(value))));
}

/** The field's values lead on to different questions. A question about a danger leads to the same ones, or to none. */
function forksTheDiagnosis(flow: Flow, name: string): boolean {
  const questionsAfter = (to: string) =>
    [...new Set(reachableFrom(flow.nodes, [to]).flatMap((node) => questionsAt(flow, node).map(({ field }) => field)))]
      .sort()
      .join("\n");
  const forks = ({ edges }: FlowNode) => {
    const targets = new Set(edges.flatMap(({ when, to }) => (when && fieldsIn(when).includes(name) ? to : [])));
    return targets.size > 1 && new Set([...targets].map(questionsAfter).filter(Boolean)).size > 1;
  };
  return [...flow.nodes.values()].some(forks);
}
