import type { Facts } from "#protocol";
import { holds } from "./condition.ts";
import type { Flow, FlowNode, Guard, HandoffNode } from "./flow.ts";
import { perFlow } from "./per-flow.ts";
import { reachableFrom } from "./search-graph.ts";
import { isHandoff, isUrgent, productsAt } from "./steps.ts";

export const urgentNodes = perFlow((flow): readonly HandoffNode[] =>
  [...flow.nodes.values()].filter(isHandoff).filter(isUrgent),
);

export const hasEmergency = (flow: Flow) => urgentNodes(flow).length > 0;

/** Whether answers alone, with no guard, can lead to an urgent hand-off. */
export const asksForEmergency = perFlow((flow) => reachableFrom(flow.nodes, [flow.start]).some(isUrgent));

/** What each guard can lead to. */
const beyond = perFlow((flow) => {
  const summary = (nodes: FlowNode[]) => ({
    urgent: nodes.some(isUrgent),
    products: new Set(nodes.flatMap(productsAt)),
  });
  const targets = new Set(flow.guards.map(({ to }) => to));
  return new Map([...targets].map((to) => [to, summary(reachableFrom(flow.nodes, [to]))]));
});

const isUrgentGuard = (flow: Flow, { to }: Guard) => beyond(flow).get(to)?.urgent === true;

export const leadsToProduct = (flow: Flow, { to }: Guard, id: string) =>
  beyond(flow).get(to)?.products.has(id) === true;

/** Whether a doubt about it calls staff. Where a flow marks no guard as urgent, any of them may be its emergency. */
export const isAlarming = (flow: Flow, guard: Guard) =>
  isUrgentGuard(flow, guard) || !flow.guards.some((each) => isUrgentGuard(flow, each));

/** The guards in the order in which they are tried, each with its place in the file: the urgent ones, then the rest. */
export const guardsInOrder = perFlow((flow): readonly (readonly [index: number, guard: Guard])[] =>
  [...flow.guards.entries()].sort(([, a], [, b]) => Number(isUrgentGuard(flow, b)) - Number(isUrgentGuard(flow, a))),
);

/** The index of the guard that takes the walk, or -1. */
export function leadingGuard(flow: Flow, facts: Facts): number {
  for (const [index, { when }] of guardsInOrder(flow)) if (holds(when, facts)) return index;
  return -1;
}
