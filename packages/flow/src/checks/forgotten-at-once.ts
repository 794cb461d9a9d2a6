import {
  type Condition,
  type Flow,
  type FlowNode,
  fitAt,
  givenAt,
  holds,
  mapLeaves,
  neededBy,
  nodeOf,
  operandsOf,
  productsAt,
  rulesFor,
  type WayBack,
} from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";

/**
 * A way back that follows a `recommend` with no question or wait between them is taken in the same turn. If it forgets what
 * makes the product safe or fit, the gate withholds the card, and the customer is asked again with no advice.
 */
export function forgottenAtOnce(flow: Flow, scope: Scope): void {
  const waysBack = waysBackAtOnce(flow);
  for (const node of flow.nodes.values()) {
    const backs = node.kind === "recommend" ? waysBack(node) : [];
    if (backs.length === 0) continue;
    const rules = new Set(productsAt(node).flatMap((id) => rulesFor(flow, id).map(({ onlyIf }) => onlyIf)));
    const conditions = [...rules, fitAt(node) ?? []].flat();
    const field = backs.flatMap(({ forgets }) => conditions.flatMap((it) => missedBy(it, forgets) ?? []))[0];
    if (field !== undefined) scope.report.add("cycle/forgets-advice", placeOf(scope, node), { node: node.id, field });
  }
}

/** For a node, the ways back to which it leads before any step waits. */
function waysBackAtOnce(flow: Flow): (node: FlowNode) => readonly WayBack[] {
  const hasAny = [...flow.nodes.values()].some(({ edges }) => edges.some(({ back }) => back));
  return (node) => {
    const reached = new Set(hasAny ? [node] : []);
    for (const { edges } of reached)
      for (const next of edges.map(({ to }) => nodeOf(flow, to)))
        if (givenAt(flow, next).length === 0) reached.add(next);
    return [...reached].flatMap(({ edges }) => edges.flatMap(({ back }) => back ?? []));
  };
}

/** One of the `forgotten` fields, if the condition cannot hold without them. */
function missedBy(condition: Condition, forgotten: readonly string[]): string | undefined {
  let missed: string | undefined;
  const atBest = mapLeaves(condition, (leaf) => {
    const needed = leaf.kind === "count" ? [] : operandsOf(leaf).flatMap((operand) => [...neededBy(operand)]);
    const lost = holds(leaf, {}) ? undefined : needed.find((field) => forgotten.includes(field));
    missed ??= lost;
    return { kind: lost === undefined ? "all" : "any", of: [] };
  });
  return holds(atBest, {}) ? undefined : missed;
}
