import type { Advice, Facts, Snapshot } from "#protocol";
import { factOf, TRAIL } from "../facts.ts";
import { perFlow, remember } from "../flow/cache.ts";
import { fieldsIn } from "../flow/condition.ts";
import type { Flow, FlowNode } from "../flow/flow.ts";
import type { Context } from "../flow/knowledge.ts";
import { rulesFor } from "../flow/safety.ts";
import { productsAt } from "../flow/steps.ts";
import { trailIn } from "../position/trail.ts";
import { nodeOf, type Position, walk, walkFrom } from "../position/walk.ts";
import { servedBy } from "./gate.ts";
import { figureInputsAt } from "./outdated-card.ts";

// A way back forgets answers in order to ask them afresh, and corrects none. So advice that rested on them is not
// withdrawn. It is `done`: no longer offered, but still watched for a recall, a danger or a product that it clashes with.

/** The fields that some way back asks afresh. */
export const forgettable = perFlow(
  (flow) => new Set([...flow.nodes.values()].flatMap(({ edges }) => edges.flatMap(({ back }) => back?.forgets ?? []))),
);

/** How often the walk had been led back at this place of its path. */
export const lapAt = ({ laps }: Position, at: number) => laps.filter((start) => start <= at).length;

/** The fields that the ways back of a walk have forgotten since this lap began. */
export const forgottenSince = (flow: Flow, { path, taken, laps }: Position, lap: number): string[] =>
  laps
    .slice(lap)
    .flatMap((start) => nodeOf(flow, path[start - 1] ?? "").edges[taken[start - 1] ?? 0]?.back?.forgets ?? []);

const ruledBy = (flow: Flow, ids: readonly string[]) =>
  [...new Set(ids.flatMap((id) => rulesFor(flow, id)))].flatMap(({ onlyIf }) => fieldsIn(onlyIf));

const ruledAt = perFlow(() => new WeakMap<FlowNode, string[]>());

/** Those of `fields` that a step's doses, its choice of products or their safety rest on. */
export function restingOn(context: Context, node: FlowNode, fields: readonly string[]): string[] {
  if (fields.length === 0 || !("products" in node)) return [];
  const ruled = servedBy(context).flatMap(({ flow }) =>
    remember(ruledAt(flow), node, () => ruledBy(flow, productsAt(node))),
  );
  const inputs = [...figureInputsAt(context.version.flow, node), ...ruled];
  return fields.filter((field) => inputs.includes(field));
}

/** Whether the step at this place of the path rests on answers that a way back has forgotten since. */
export function isOfPastLap(context: Context, position: Position, at: number): boolean {
  const { flow } = context.version;
  const lap = lapAt(position, at);
  return restingOn(context, nodeOf(flow, position.path[at] ?? ""), forgottenSince(flow, position, lap)).length > 0;
}

/** By the trail, so that a guard which takes the walk elsewhere undoes none. */
function lapsBehind(flow: Flow, facts: Facts): number {
  const trail = trailIn(facts);
  return trail ? walkFrom(flow, facts, trail.root).laps.length : 0;
}

/** Whether two entries, neither of them done, are for one product in one problem. */
export const isSameOffer = (a: Advice, b: Advice) =>
  !a.done && !b.done && a.product_id === b.product_id && a.problem === b.problem;

/** The advice once the facts are `now`: done if its lap has ended, and current again if that way back was undone. */
export function adviceAfterLaps(context: Context, before: Snapshot, now: Facts, forgotten?: Facts): readonly Advice[] {
  const { flow } = context.version;
  if (!forgotten && !before.advice.some(({ lap }) => lap)) return before.advice;
  const laps = lapsBehind(flow, now);
  const isAnswered = (field: string) => factOf(before.facts, field) === undefined && factOf(now, field) !== undefined;
  const advice = before.advice.map((old): Advice => {
    const { lap, done, ...current } = old;
    if (old.problem !== before.problem) return old;
    if (lap && lap.number < laps) {
      const hasMovedOn = forgotten || [...forgettable(flow)].some(isAnswered);
      return hasMovedOn ? { ...old, done: true } : old;
    }
    const isDone = forgotten && old.stands && laps > lapsBehind(flow, before.facts) && restsOnLap(context, now, old);
    return isDone ? { ...current, lap: lapOf(flow, before.facts, before.facts), done: true } : current;
  });
  // Where laps were undone, the latest of a product's entries is its current one.
  return advice.filter((each, at) => !advice.slice(at + 1).some((later) => isSameOffer(each, later)));
}

/** Whether advice rests on what the last way back has forgotten. */
export function restsOnLap(context: Context, facts: Facts, { product_id, by }: Advice): boolean {
  const { flow } = context.version;
  const position = walk(flow, facts);
  const forgotten = forgottenSince(flow, position, position.laps.length - 1);
  if (by === "faq")
    return servedBy(context).some((it) => ruledBy(it.flow, [product_id]).some((field) => forgotten.includes(field)));
  const steps = position.path.slice(0, position.laps.at(-1)).map((id) => nodeOf(flow, id));
  return steps.some((node) => productsAt(node).includes(product_id) && restingOn(context, node, forgotten).length > 0);
}

/** The lap in which the facts stood at `before`, and the answers that it ended with. */
export function lapOf(flow: Flow, before: Facts, answers: Facts): NonNullable<Advice["lap"]> {
  const { [TRAIL]: _, ...own } = answers;
  const trail = factOf(before, TRAIL);
  return { number: lapsBehind(flow, before), facts: { ...abridged(own), ...(trail && { [TRAIL]: trail }) } };
}

/** Texts that are kept beside advice are cut to this length, since a rule can only ask whether a text is known. */
const MAX_FACT_LENGTH = 200;

export const abridged = (facts: Facts): Facts =>
  Object.fromEntries(
    Object.entries(facts).map(([field, value]) => [
      field,
      typeof value === "string" && field !== TRAIL ? value.slice(0, MAX_FACT_LENGTH) : value,
    ]),
  );
