import type { Facts } from "#protocol";
import type { Edge, Flow, FlowNode, Guard, SafetyRule } from "../flow/flow.ts";
import { rulesFor } from "../flow/safety.ts";
import { productsAt } from "../flow/steps.ts";
import { type Diagram, NONE } from "./diagram.ts";
import { reach } from "./reach.ts";
import { Space } from "./space.ts";

/** Walking these facts follows this path to the fault, which is at its last node. */
export interface Counterexample {
  readonly facts: Facts;
  readonly path: readonly string[];
}

/** A counterexample costs as much as its path is long, so it is made on demand. */
export type Fault =
  | {
      readonly kind: "dead-end" | "no-safe-product";
      readonly node: FlowNode;
      readonly counterexample: () => Counterexample;
    }
  | {
      readonly kind: "unsafe-product";
      readonly node: FlowNode;
      readonly product: string;
      readonly rule: SafetyRule;
      readonly counterexample: () => Counterexample;
    }
  | { readonly kind: "unreachable-node"; readonly node: FlowNode }
  | { readonly kind: "shadowed-edge"; readonly node: FlowNode; readonly edge: Edge }
  | { readonly kind: "shadowed-guard"; readonly guard: Guard };

/** Every fault that any facts, given in any order, can meet. Throws `TooComplex` rather than miss one. */
export function prove(flow: Flow): Fault[] {
  const space = new Space(flow);
  const { encoding } = space;
  const { roots, visits, arrivals } = reach(space);
  const witness = (node: FlowNode, set: Diagram) => () => {
    const { facts, moves } = space.witness(node, set, arrivals);
    return { facts, path: moves.map(({ to }) => to.id) };
  };

  const firing = new Set(roots.map(({ index }) => index));
  const faults: Fault[] = flow.guards
    .filter((_, index) => !firing.has(index))
    .map((guard) => ({ kind: "shadowed-guard", guard }));
  for (const { node, set, moves, stranded } of visits) {
    if (set === NONE) {
      faults.push({ kind: "unreachable-node", node });
      continue;
    }
    if (stranded !== NONE) faults.push({ kind: "dead-end", node, counterexample: witness(node, stranded) });
    const taken = new Set(moves.map(({ index }) => index));
    for (const [index, edge] of node.edges.entries())
      if (!taken.has(index)) faults.push({ kind: "shadowed-edge", node, edge });
    if ("selector" in node) {
      // A selector passes over what is unsafe, so its fault is to be left with nothing.
      const { sets } = encoding;
      const bare = space.rulesAt(node).reduce((rest, rules) => sets.and(rest, sets.not(encoding.allows(rules))), set);
      if (bare !== NONE && node.products.length > 0)
        faults.push({ kind: "no-safe-product", node, counterexample: witness(node, bare) });
      continue;
    }
    for (const product of productsAt(node)) {
      for (const rule of rulesFor(flow, product)) {
        const unsafe = encoding.sets.and(set, encoding.sets.not(encoding.holds(rule.onlyIf)));
        if (unsafe !== NONE)
          faults.push({ kind: "unsafe-product", node, product, rule, counterexample: witness(node, unsafe) });
      }
    }
  }
  return faults;
}
