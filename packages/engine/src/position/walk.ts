import type { Facts, Value } from "#protocol";
import { factOf, UNSURE } from "../facts.ts";
import { fieldsIn, holds } from "../flow/condition.ts";
import type { AskNode, Edge, Flow, FlowNode, TaskNode, WayBack } from "../flow/flow.ts";
import { leadingGuard } from "../flow/guards.ts";
import { askedAt, isIdentify, isQuestion, isTask, ownsField } from "../flow/steps.ts";
import { waitedAt } from "../flow/time.ts";
import { type Identification, identify } from "../identify/identify.ts";
import { trailIn } from "./trail.ts";

export interface Position {
  /** Why the walk stopped at `node`. No turn ends at `way_back`: it takes that edge, and walks again. */
  readonly stop: "waiting" | "ended" | "dead_end" | "unsure" | "way_back";
  readonly node: FlowNode;
  /** Node ids, `node` last. */
  readonly path: readonly string[];
  /** For each node of the path but the last, the index of the edge that left it. At a `way_back`, for the last too. */
  readonly taken: readonly number[];
  /** The places in the path to which it was led back. Each begins a lap. */
  readonly laps: readonly number[];
  /** The index of the guard that began the walk. */
  readonly guard: number | null;
  readonly outcomes: Facts;
  /** The facts, with the outcomes over them: what conditions, formulas and texts read. */
  readonly values: Facts;
  /** By node, what each `identify` step on the path made of the facts. */
  readonly identified?: ReadonlyMap<string, Identification>;
}

/** Where the conversation stands, given only what is known. */
export function walk(flow: Flow, facts: Facts): Position {
  return walkFrom(flow, facts, leadingGuard(flow, facts));
}

/** The walk that this guard begins, whether or not it is the leading one. -1 is the flow's start. */
export function walkFrom(flow: Flow, facts: Facts, guard: number): Position {
  const path: string[] = [];
  const taken: number[] = [];
  const outcomes: Record<string, Value> = {};
  const values: Record<string, Value> = Object.assign({}, facts);
  const trail = trailIn(facts);
  const behind = trail?.root === guard ? trail.taken : [];
  const laps: number[] = [];
  const backs: Edge[] = [];
  let identified: Map<string, Identification> | undefined;
  let node = nodeOf(flow, flow.guards[guard]?.to ?? flow.start);
  const at = (stop: Position["stop"]): Position => ({
    stop,
    node,
    path,
    taken,
    laps,
    guard: guard < 0 ? null : guard,
    outcomes,
    values,
    identified,
  });

  for (;;) {
    path.push(node.id);
    // The answers that led along the trail may have been forgotten since.
    const recorded = behind[taken.length];
    if (recorded === undefined) {
      if (isQuestion(node) && waits(node, values)) return at("waiting");
      if (isTask(node) && node.fills.some((field) => factOf(facts, field) === undefined)) return at("waiting");
      if (node.kind === "wait" && factOf(facts, waitedAt(node.id)) === undefined) return at("waiting");
    }
    if (isIdentify(node)) {
      const asked = path.map((id) => askedAt(flow.nodes.get(id)));
      const found = identify(flow, node, values, (field) => asked.includes(field) || Object.hasOwn(outcomes, field));
      identified = (identified ?? new Map()).set(node.id, found);
      if (found.next && recorded === undefined) return at("waiting");
      outcomes[node.identifies] = found.value;
      values[node.identifies] = found.value;
    }
    if (node.edges.length === 0) return at("ended");
    const index = recorded ?? node.edges.findIndex((edge) => matches(edge, values));
    const edge = node.edges[index];
    if (!edge) return at(isUnsureAt(node, values) ? "unsure" : "dead_end");
    taken.push(index);

    const back = wayBackOf(edge, backs);
    if (back) {
      if (recorded === undefined) return at("way_back");
      laps.push(path.length);
      for (const field of back.forgets) {
        delete outcomes[field];
        delete values[field];
        if (Object.hasOwn(facts, field)) values[field] = facts[field] as Value;
      }
    }
    Object.assign(outcomes, edge.outcome);
    Object.assign(values, edge.outcome);
    node = nodeOf(flow, (back ?? edge).to);
  }
}

/** The question at which the walk waits: its step's own, or that of a sign. */
export function questionAt({ stop, node, identified }: Position): AskNode | undefined {
  if (stop !== "waiting") return undefined;
  return isQuestion(node) ? node : identified?.get(node.id)?.next;
}

function isUnsureAt(node: FlowNode, values: Facts): boolean {
  const field = isIdentify(node) ? node.identifies : askedAt(node);
  return field !== undefined && factOf(values, field) === UNSURE;
}

/** The edge's way back, unless that is spent. `backs` has an entry for each that was taken, and gains this one. */
export function wayBackOf(edge: Edge, backs: Edge[]): WayBack | undefined {
  if (!edge.back || backs.filter((each) => each === edge).length >= edge.back.atMost) return undefined;
  backs.push(edge);
  return edge.back;
}

/** Whether "I don't know" would move the walk on from this question. `values` is the facts with the outcomes over them. */
export function takesUnsure(node: AskNode, values: Facts): boolean {
  if (!node.unsure) return false;
  if (ownsField(node) || node.edges.length === 0 || node.edges.some(({ when }) => !when)) return true;
  // The summary asks this of every fact, so a copy of them all would make each turn quadratic.
  const read = node.edges.flatMap(({ when }) => fieldsIn(when));
  const unsure = Object.fromEntries(
    read.map((field) => [field, field === node.field ? UNSURE : factOf(values, field)]),
  );
  return node.edges.some((edge) => matches(edge, unsure as Facts));
}

/** The `approve`, `call` or `assess` step at which the walk waits, if it does. */
export function waitingTask(flow: Flow, facts: Facts): TaskNode | undefined {
  const { node, stop } = walk(flow, facts);
  return stop === "waiting" && isTask(node) ? node : undefined;
}

export function nodeOf(flow: Flow, id: string): FlowNode {
  const node = flow.nodes.get(id);
  if (!node) throw new Error(`The flow has no node "${id}".`);
  return node;
}

function waits(node: AskNode, values: Facts): boolean {
  const fact = factOf(values, node.field);
  return fact === undefined || (fact === UNSURE && !takesUnsure(node, values));
}

const matches = (edge: Edge, values: Facts) => edge.when === undefined || holds(edge.when, values);
