import { type Flow, holds, walk } from "#engine";
import { forgetting, TRAIL, withAnswers } from "../../packages/engine/src/facts.ts";
import { trailFact } from "../../packages/engine/src/position/trail.ts";
import { everyCombination } from "./random-flow.ts";

/** Every combination of facts, and after each way back every combination of those that it forgot. */
export function walked(flow: Flow, every = everyCombination, all = every) {
  const walks = all.map((facts) => ({ facts, ...walk(flow, facts) }));
  const led = Object.values(
    groupedBy(
      walks.filter(({ stop }) => stop === "way_back"),
      ({ guard, taken }) => `${guard} ${taken}`,
    ),
  );
  const later = led.flatMap((alike) => {
    const [{ node, taken, guard }] = alike;
    const forgotten = forgetting([...node.edges[taken.at(-1)].back.forgets, TRAIL]);
    const restOf = (facts) => JSON.stringify(withAnswers(facts, forgotten));
    const kept = new Set(alike.map(({ facts }) => restOf(facts)));
    const afresh = every.filter((facts) => kept.has(restOf(facts)) && walk(flow, facts).guard === guard);
    return walked(
      flow,
      every,
      afresh.map((facts) => ({ ...facts, ...trailFact({ root: guard ?? -1, taken }) })),
    );
  });
  return [...walks, ...later];
}

function groupedBy(items, keyOf) {
  const groups = {};
  for (const item of items) {
    groups[keyOf(item)] ??= [];
    groups[keyOf(item)].push(item);
  }
  return groups;
}

export const edgesOf = (nodes: readonly string[], taken: readonly number[]) =>
  taken.map((index, at) => `${nodes[at]}/${index}`);

export const isSafe = ({ safety }: Flow, id: string, facts) =>
  safety.every(({ products, onlyIf }) => !products.includes(id) || holds(onlyIf, facts));

/** The names of the faults that these walks show. */
export function bruteForce(flow: Flow, walks = walked(flow)): Set<string> {
  const faults = new Set<string>();
  const seen = new Set<string>();
  for (const { facts, stop, node, path, taken, guard, laps } of walks) {
    for (const part of [...path, ...edgesOf(path, taken), `guard ${guard}`]) seen.add(part);
    if (stop === "dead_end") faults.add(`dead-end ${node.id}`);
    for (const id of path.slice(laps.at(-1))) {
      const { products = [], selector } = flow.nodes.get(id);
      const safe = products.filter((product) => isSafe(flow, product, facts));
      if (selector ? safe.length === 0 : safe.length < products.length)
        faults.add(`${selector ? "no-safe" : "unsafe"}-product ${id}`);
    }
  }
  for (const index of flow.guards.keys()) if (!seen.has(`guard ${index}`)) faults.add(`shadowed-guard ${index}`);
  for (const { id, edges } of flow.nodes.values()) {
    if (!seen.has(id)) faults.add(`unreachable-node ${id}`);
    else for (const index of edges.keys()) if (!seen.has(`${id}/${index}`)) faults.add(`shadowed-edge ${id}/${index}`);
  }
  return faults;
}

export function nameOf(flow: Flow, fault): string {
  if (fault.guard) return `${fault.kind} ${flow.guards.indexOf(fault.guard)}`;
  return `${fault.kind} ${fault.node.id}${fault.edge ? `/${fault.node.edges.indexOf(fault.edge)}` : ""}`;
}
