import type { Facts } from "./facts.ts";
import type { FlowNode } from "./flow.ts";
import { gate } from "./gate.ts";
import type { Product } from "./knowledge.ts";
import type { Stage } from "./snapshot.ts";
import { nodeOf, type Position, walk } from "./walk.ts";

export interface Stop {
  readonly node: FlowNode;
  /** On a `recommend` node, those that passed the gate. */
  readonly products: readonly Product[];
}

/** The walk as the customer meets it: through the product gate. */
export interface Place {
  readonly position: Position;
  /** The path, cut short at a node with no product left. */
  readonly stops: readonly Stop[];
  readonly node: FlowNode;
  /** The facts, with the walk's outcomes over them. */
  readonly view: Facts;
  readonly handoff: string | null;
}

export function locate(stage: Stage, facts: Facts): Place {
  const { flow } = stage.version;
  const position = walk(flow, facts);
  const view = { ...facts, ...position.outcomes };
  const stops: Stop[] = [];
  for (const id of position.path) {
    const node = nodeOf(flow, id);
    const products = node.kind === "recommend" ? node.products.flatMap((each) => gate(stage, facts, each) ?? []) : [];
    stops.push({ node, products });
    if (node.kind === "recommend" && products.length === 0) {
      return { position, stops, node, view, handoff: "product_unavailable" };
    }
  }
  const { node, stop } = position;
  const handoff = node.kind === "handoff" ? node.reason : stop === "dead_end" ? "dead_end" : null;
  return { position, stops, node, view, handoff };
}

export function productIds(place: Place): string[] {
  return [...new Set(place.stops.flatMap(({ products }) => products.map(({ id }) => id)))];
}
