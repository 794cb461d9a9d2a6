import type { Facts } from "#protocol";
import { type Picked, pick } from "../advice/pick.ts";
import type { FlowNode } from "../flow/flow.ts";
import type { Context } from "../flow/knowledge.ts";
import { isHandoff } from "../flow/steps.ts";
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
  readonly reached: readonly Reached[];
  readonly node: FlowNode;
  /** The facts, with the walk's outcomes over them. */
  readonly view: Facts;
  readonly handoff: string | null;
}

export function locate(context: Context, facts: Facts, position = walk(context.version.flow, facts)): Standing {
  const { flow } = context.version;
  const reached = position.path.map((id, at): Reached => {
    const node = nodeOf(flow, id);
    const { products, soldOut } = "products" in node ? pick(context, node, facts) : NOTHING;
    return { node, lap: position.laps.filter((start) => start <= at).length, products, soldOut };
  });
  const view = { ...facts, ...position.outcomes };
  return { position, reached, node: position.node, view, handoff: handoffAt(position, reached) };
}

/** A `recommend` with nothing left hands off only at the end of the walk. Before that, a warning may be still to come. */
function handoffAt({ node, stop }: Position, reached: readonly Reached[]): string | null {
  if (isHandoff(node)) return node.reason;
  if ("products" in node && reached.at(-1)?.products.length === 0) return "product_unavailable";
  return stop === "dead_end" || stop === "unsure" ? stop : null;
}

export function productIds(standing: Standing): string[] {
  return [...new Set(standing.reached.flatMap(({ products }) => products.map(({ id }) => id)))];
}
