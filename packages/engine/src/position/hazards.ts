import type { Facts } from "#protocol";
import { factOf } from "../facts/facts.ts";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, HandoffNode } from "../flow/flow.ts";
import { asksForEmergency, guardsInOrder } from "../flow/guards.ts";
import { askedAt, fillers, isHandoff } from "../flow/steps.ts";
import { nodeOf, type Position, walkFrom } from "./walk.ts";

/** A way by which the facts lead to an urgent hand-off. */
export interface Hazard {
  readonly node: HandoffNode;
  readonly position: Position;
  /** The customer's fields that decide it: those of its guard, and of the last fork on its way. */
  readonly fields: readonly string[];
}

/** Every one that holds, and not only the one that takes the walk. The first in order comes first. */
export function hazardsIn(flow: Flow, facts: Facts): Hazard[] {
  const roots = guardsInOrder(flow).flatMap(([index, { when }]) => (holds(when, facts) ? index : []));
  const guardedFields = roots.flatMap((root) => [flow.guards[root] ?? []].flat().flatMap(({ when }) => fieldsOf(when)));
  if (asksForEmergency(flow)) roots.push(-1);
  return roots.flatMap((root) => {
    const position = walkFrom(flow, facts, root);
    const { node } = position;
    if (!isHandoff(node) || !node.urgent) return [];
    const when = flow.guards[root]?.when;
    const isAnswered = (field: string) => factOf(facts, field) !== undefined && !fillers(flow).has(field);
    const guarded = (when ? fieldsOf(when) : []).filter(isAnswered);
    const forked = lastFork(flow, position, isAnswered);
    // An answer that a guard takes was never meant to reach the edges of its question.
    if (!when && forked.some((field) => guardedFields.includes(field))) return [];
    return { node, position, fields: [...new Set([...guarded, ...forked])] };
  });
}

function lastFork(flow: Flow, { path, taken }: Position, isAnswered: (field: string) => boolean): string[] {
  for (let at = taken.length - 1; at >= 0; at--) {
    const node = nodeOf(flow, path[at] ?? "");
    const own = node.edges[taken[at] ?? 0]?.when;
    // An `otherwise` is decided by the edges that were passed over.
    const read = (own ? [own] : node.edges.flatMap(({ when }) => when ?? [])).flatMap(fieldsOf).filter(isAnswered);
    const asked = read.filter((field) => field === askedAt(node));
    if (read.length > 0) return asked.length > 0 ? asked : read;
  }
  return [];
}
