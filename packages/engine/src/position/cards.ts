import type { Facts, Snapshot } from "#protocol";
import { factOf, sameValue } from "../facts/facts.ts";
import { holds } from "../flow/condition.ts";
import type { Flow } from "../flow/flow.ts";
import type { Context } from "../flow/knowledge.ts";
import { perFlow } from "../flow/per-flow.ts";
import { isSafe } from "./gate.ts";
import { isRecalled } from "./shelf.ts";

/** Bounds on what a snapshot holds. A whole transcript judges every card, whatever these leave out. */
const [MOST_EARLIER, LONGEST_FACT] = [10, 200];

/** The fields that others depend on say which problem a customer is talking about. */
const defining = perFlow((flow) => new Set([...flow.fields.values()].flatMap(({ dependsOn }) => dependsOn)));

/**
 * Whether advice for an earlier problem outlasts what the customer said of a later one. No guard may hold, and the
 * product must be safe by the later facts too, but for those that set the two problems apart and what depends on them.
 */
export function outlasts(context: Context, id: string, earlier: Facts, later: Facts): boolean {
  const { flow } = context.version;
  if (flow.guards.some(({ when }) => holds(when, later))) return false;
  const differs = (name: string) =>
    [earlier, later].every((facts) => factOf(facts, name) !== undefined) && !sameValue(earlier[name], later[name]);
  const apart = [...defining(flow)].filter(differs);
  const shared = Object.entries(later).filter(([name]) => flow.fields.get(name)?.keep || !restsOn(flow, name, apart));
  return isSafe(context, { ...earlier, ...Object.fromEntries(shared) }, id);
}

function restsOn(flow: Flow, name: string, fields: readonly string[]): boolean {
  const above = new Set([name]);
  for (const each of above) for (const parent of flow.fields.get(each)?.dependsOn ?? []) above.add(parent);
  return fields.some((field) => above.has(field));
}

export interface Earlier extends Pick<Snapshot, "earlier"> {
  /** The products that have just ceased to stand. */
  readonly fallen: readonly string[];
}

/** The advice for earlier problems that still stands beside `facts`. With `restarts`, the last problem joins them. */
export function earlierAdvice(context: Context, before: Snapshot, facts: Facts, restarts: boolean): Earlier {
  const problems = [...(before.earlier ?? []), ...(restarts && before.product_ids.length > 0 ? [before] : [])];
  if (problems.length === 0) return { fallen: [] };
  const isShort = ([, value]: [string, unknown]) => typeof value !== "string" || value.length <= LONGEST_FACT;
  const earlier = problems.map((problem) => ({
    facts: Object.fromEntries(Object.entries(problem.facts).filter(isShort)),
    product_ids: problem.product_ids.filter(
      (id) => !isRecalled(context, id) && outlasts(context, id, problem.facts, facts),
    ),
  }));
  const idsOf = (all: typeof problems) => new Set(all.flatMap(({ product_ids }) => product_ids));
  const standing = idsOf(earlier);
  return {
    earlier: earlier.filter(({ product_ids }) => product_ids.length > 0).slice(-MOST_EARLIER),
    fallen: [...idsOf(problems)].filter((id) => !standing.has(id)),
  };
}
