import type { Facts, Snapshot } from "#protocol";
import { positionOf } from "../custody/emergencies.ts";
import { factOf } from "../facts.ts";
import type { FlowNode } from "../flow/flow.ts";
import type { Computed } from "../flow/formula.ts";
import type { Context } from "../flow/knowledge.ts";
import { isHandoff } from "../flow/steps.ts";
import { nodeOf, type Position } from "../position/walk.ts";
import { advisedElsewhere } from "./advice.ts";
import { forgottenSince, restingOn } from "./laps.ts";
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
  const isDone = (lap: number) =>
    snapshot.advice.some((it) => it.done && it.problem === snapshot.problem && (it.lap?.number ?? 0) >= lap);
  const over = new Set<number>();
  const reached = position.path.map((id, at): ReachedNode => {
    const node = nodeOf(flow, id);
    const lap = position.laps.filter((start) => start <= at).length;
    const lost = "products" in node ? restingOn(context, node, forgottenSince(flow, position, lap)) : [];
    const isPast = lost.length > 0;
    // A later lap's answers must not choose products for this one, since no edge has led them here.
    if (isPast && (isDone(lap) || lost.some((field) => factOf(facts, field) !== undefined))) {
      over.add(at);
      return { node, lap, ...NOTHING, rivals: [], isPast };
    }
    const { products, soldOut } = "products" in node ? pick(context, node, facts, values, beside) : NOTHING;
    const isShort = "products" in node && !isComplete(node, { products });
    const rivals = isShort ? rivalsAt(context, node, facts, values, beside) : [];
    for (const product of products) beside.push(product.id);
    return { node, lap, products, soldOut, rivals, isPast };
  });
  const withheld = withheldDoses(context, over.size > 0 ? reached.filter((_, at) => !over.has(at)) : reached, beside);
  const atEnd = isSoldOutSince(context, snapshot, reached.at(-1)) ? null : handoffAt(position, reached);
  const handoff = waitsForNothing(snapshot, position, reached) ? "product_unavailable" : atEnd;
  return { position, reached, node: position.node, values, handoff, withheld };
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

/** A `recommend` with nothing left hands off only at the end of the walk. Before that, a warning may be still to come. */
function handoffAt({ node, stop }: Position, reached: readonly ReachedNode[]): string | null {
  if (isHandoff(node)) return node.reason;
  if ("products" in node && reached.at(-1)?.products.length === 0) return "product_unavailable";
  return stop === "dead_end" || stop === "unsure" ? stop : null;
}

export function productIds(here: GatedPosition): string[] {
  return [...new Set(here.reached.flatMap(({ products }) => products.map(({ id }) => id)))];
}
