import type { Facts } from "#protocol";
import type { FlowNode } from "../flow/flow.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { isHandoff, productsAt } from "../flow/steps.ts";
import { gate } from "./gate.ts";
import { nodeOf, type Position, walk } from "./walk.ts";

export interface Reached {
  readonly node: FlowNode;
  /** On a `recommend` node, those that passed the gate. */
  readonly products: readonly Product[];
}

/** The walk as the customer meets it: through the product gate. */
export interface Standing {
  readonly position: Position;
  /** The path, cut short at a node with no product left. */
  readonly reached: readonly Reached[];
  readonly node: FlowNode;
  /** The facts, with the walk's outcomes over them. */
  readonly view: Facts;
  readonly handoff: string | null;
}

export function locate(context: Context, facts: Facts): Standing {
  const { flow } = context.version;
  const position = walk(flow, facts);
  const view = { ...facts, ...position.outcomes };
  const reached: Reached[] = [];
  for (const id of position.path) {
    const node = nodeOf(flow, id);
    const products = productsAt(node).flatMap((each) => gate(context, facts, each) ?? []);
    reached.push({ node, products });
    if (productsAt(node).length > 0 && products.length === 0) {
      return { position, reached, node, view, handoff: "product_unavailable" };
    }
  }
  const { node, stop } = position;
  const handoff = isHandoff(node) ? node.reason : stop === "dead_end" ? "dead_end" : null;
  return { position, reached, node, view, handoff };
}

export function productIds(standing: Standing): string[] {
  return [...new Set(standing.reached.flatMap(({ products }) => products.map(({ id }) => id)))];
}
