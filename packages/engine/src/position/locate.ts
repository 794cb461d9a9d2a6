import type { Facts } from "#protocol";
import type { FlowNode } from "../flow/flow.ts";
import type { Context } from "../flow/knowledge.ts";
import { isHandoff } from "../flow/steps.ts";
import { type Picked, pick } from "./pick.ts";
import { nodeOf, type Position, walk } from "./walk.ts";

export interface Reached extends Picked {
  readonly node: FlowNode;
  /** How often the walk had been led back when it got here. */
  readonly lap: number;
}

const NOTHING: Picked = { products: [], soldOut: [] };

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
  for (const [at, id] of position.path.entries()) {
    const lap = position.laps.filter((start) => start <= at).length;
    const node = nodeOf(flow, id);
    const { products, soldOut } = "products" in node ? pick(context, node, facts) : NOTHING;
    reached.push({ node, lap, products, soldOut });
    if ("products" in node && products.length === 0 && lap === position.laps.length) {
      return { position, reached, node, view, handoff: "product_unavailable" };
    }
  }
  const { node, stop } = position;
  const handoff = isHandoff(node) ? node.reason : stop === "dead_end" || stop === "unsure" ? stop : null;
  return { position, reached, node, view, handoff };
}

export function productIds(standing: Standing): string[] {
  return [...new Set(standing.reached.flatMap(({ products }) => products.map(({ id }) => id)))];
}
