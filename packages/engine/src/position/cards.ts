import type { Facts } from "#protocol";
import { factOf, sameValue } from "../facts/facts.ts";
import { holds } from "../flow/condition.ts";
import type { Context } from "../flow/knowledge.ts";
import { perFlow } from "../flow/per-flow.ts";
import { isSafe } from "./gate.ts";

/** The fields that others depend on say which problem a customer is talking about. */
const defining = perFlow((flow) => new Set([...flow.fields.values()].flatMap(({ dependsOn }) => dependsOn)));

/**
 * Whether advice for an earlier problem outlasts what the customer said of a later one. No guard may hold, and if
 * nothing sets the two problems apart, the product must be safe by the later facts too.
 */
export function outlasts(context: Context, id: string, earlier: Facts, later: Facts): boolean {
  const { flow } = context.version;
  if (flow.guards.some(({ when }) => holds(when, later))) return false;
  const differs = (name: string) =>
    [earlier, later].every((facts) => factOf(facts, name) !== undefined) && !sameValue(earlier[name], later[name]);
  return isSafe(context, [...defining(flow)].some(differs) ? earlier : { ...earlier, ...later }, id);
}
