import type { Facts, Snapshot } from "#protocol";
import { positionOf } from "../custody/emergencies.ts";
import { factOf } from "../facts.ts";
import type { FlowNode } from "../flow/flow.ts";
import type { Computed } from "../flow/formula.ts";
import type { Context } from "../flow/knowledge.ts";
import { isHandoff } from "../flow/steps.ts";
import { nodeOf, type Position } from "../position/walk.ts";
import { advisedElsewhere } from "./advice.ts";
import { forgottenSince, lapAt, restingOn } from "./laps.ts";
import { type Picked, pick, rivalsAt } from "./pick.ts";
import { isComplete, withheldDoses } from "./withheld-doses.ts";

export interface ReachedNode extends Picked {
  readonly node: FlowNode;
  /** How often the walk had been led back when it got here. */
  readonly lap: number;
  /** The products advised before it that keep one of its own from being shown. */
  readonly rivals: readonly string[];
  /** Its advice rests on answers that a way back has forgotten since. */
  readonly isPast?: boolean;
}

const NOTHING: Picked = { products: [], soldOut: [] };

/** A position, with the products that the gate lets each node of its path show. */
export interface GatedPosition {
  readonly position: Position;
  readonly reached: readonly ReachedNode[];
  readonly node: FlowNode;
  /** The facts, with the walk's outcomes over them. */
  readonly values: Facts;
  /** The reason, if the walk ends in a hand-off. */
  readonly handoff: string | null;
  /** The doses of the products that are missing, which no other text may give either. */
  readonly withheld: readonly Computed[];
}

export function gatePosition(context: Context, snapshot: Snapshot): GatedPosition {
  const { facts, custody } = snapshot;
  const { flow } = context.version;
  const position = positionOf(flow, facts, custody);
  // Not `position.values`, since the walk to an emergency also goes by answers that have been forgotten.
  const values = { ...facts, ...position.outcomes };
  const beside = advisedElsewhere(context, snapshot);
  const reached: ReachedNode[] = [];
  const stillAdvising: ReachedNode[] = [];
  for (const [at, id] of position.path.entries()) {
    const node = nodeOf(flow, id);
    const lap = lapAt(position, at);
    const forgotten = "products" in node ? restingOn(context, node, forgottenSince(flow, position, lap)) : [];
    const isPast = forgotten.length > 0;
    // A later lap's answers must not choose products for this one, since no edge has led them here.
    if (isPast && hasMovedOn(snapshot, lap, forgotten)) {
      reached.push({ node, lap, ...NOTHING, rivals: [], isPast });
      continue;
    }
    const { products, soldOut } = "products" in node ? pick(context, node, facts, values, beside) : NOTHING;
    const isShort = "products" in node && !isComplete(node, { products });
    const rivals = isShort ? rivalsAt(context, node, facts, values, beside) : [];
    for (const product of products) beside.push(product.id);
    const gated = { node, lap, products, soldOut, rivals, isPast };
    reached.push(gated);
    stillAdvising.push(gated);
  }
  const withheld = withheldDoses(context, stillAdvising, beside);
  const handoff = handoffAt(context, snapshot, position, reached);
  return { position, reached, node: position.node, values, handoff, withheld };
}

/** Whether a lap's advice is done, or one of the `forgotten` answers that it rested on has been given afresh. */
const hasMovedOn = ({ advice, facts, problem }: Snapshot, lap: number, forgotten: readonly string[]) =>
  advice.some((it) => it.done && it.problem === problem && (it.lap?.number ?? 0) >= lap) ||
  forgotten.some((field) => factOf(facts, field) !== undefined);

/** A `recommend` with nothing left hands off only at the end of the walk. Before that, a warning may be still to come. */
function handoffAt(
  context: Context,
  snapshot: Snapshot,
  position: Position,
  reached: readonly ReachedNode[],
): string | null {
  const { node, stop } = position;
  if (waitsForNothing(snapshot, position, reached)) return "product_unavailable";
  if (isSoldOutSince(context, snapshot, reached.at(-1))) return null;
  if (isHandoff(node)) return node.reason;
  if ("products" in node && reached.at(-1)?.products.length === 0) return "product_unavailable";
  return stop === "dead_end" || stop === "unsure" ? stop : null;
}

/** Whether an ending's products have merely sold out by the time that it asks if they worked. That needs no person. */
function isSoldOutSince({ timing }: Context, snapshot: Snapshot, last: ReachedNode | undefined): boolean {
  const { advice, custody, feedback, follow_ups = [], problem } = snapshot;
  if (!last?.node.feedbackAfter || !timing || custody.holder.status === "referred") return false;
  const isTime = follow_ups.some(
    (it) => it.problem === problem && it.node === last.node.id && Date.parse(it.due) <= Date.parse(timing.at),
  );
  const wasAdvised = last.soldOut.some(({ id }) => advice.some((it) => it.problem === problem && it.product_id === id));
  return wasAdvised && (isTime || feedback?.node === last.node.id);
}

/** Whether a wait is about to begin on a product that the customer was not given. A person is of more use than that. */
function waitsForNothing(snapshot: Snapshot, { node, stop, laps }: Position, reached: readonly ReachedNode[]): boolean {
  const before = reached.at(-2);
  if (node.kind !== "wait" || stop !== "waiting" || before?.lap !== laps.length) return false;
  const hasBegun = snapshot.follow_ups?.some(
    (it) => it.problem === snapshot.problem && it.node === node.id && it.lap === laps.length,
  );
  return !hasBegun && "products" in before.node && before.products.length === 0;
}

export function productIds(here: GatedPosition): string[] {
  return [...new Set(here.reached.flatMap(({ products }) => products.map(({ id }) => id)))];
}
