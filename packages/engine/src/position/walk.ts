import type { Facts, Value } from "#protocol";
import { factOf, UNSURE } from "../facts/facts.ts";
import { holds } from "../flow/condition.ts";
import type { AskNode, Edge, Flow, FlowNode, TaskNode } from "../flow/flow.ts";
import { isQuestion, isTask } from "../flow/steps.ts";

export interface Position {
  /** Why the walk stopped at `node`. */
  readonly stop: "waiting" | "ended" | "dead_end";
  readonly node: FlowNode;
  /** Node ids, `node` last. */
  readonly path: readonly string[];
  /** For each node of the path but the last, the index of the edge that left it. */
  readonly taken: readonly number[];
  /** The index of the guard that began the walk. */
  readonly guard: number | null;
  readonly outcomes: Facts;
}

/** Where the conversation stands, given only what is known. */
export function walk(flow: Flow, facts: Facts): Position {
  const guard = flow.guards.findIndex(({ when }) => holds(when, facts));
  const path: string[] = [];
  const taken: number[] = [];
  const outcomes: Record<string, Value> = {};
  const view = { ...facts };
  let node = nodeOf(flow, flow.guards[guard]?.to ?? flow.start);
  const at = (stop: Position["stop"]): Position => ({
    stop,
    node,
    path,
    taken,
    guard: guard < 0 ? null : guard,
    outcomes,
  });

  for (;;) {
    path.push(node.id);
    if (isQuestion(node) && waits(node, view)) return at("waiting");
    if (isTask(node) && node.fills.some((field) => factOf(facts, field) === undefined)) return at("waiting");
    if (node.edges.length === 0) return at("ended");
    const index = node.edges.findIndex((edge) => matches(edge, view));
    const edge = node.edges[index];
    if (!edge) return at("dead_end");
    taken.push(index);
    Object.assign(outcomes, edge.outcome);
    Object.assign(view, edge.outcome);
    node = nodeOf(flow, edge.to);
  }
}

/** Whether "I don't know" would move the walk on from this question. `view` is the facts with the outcomes over them. */
export function takesUnsure(node: AskNode, view: Facts): boolean {
  if (!node.unsure) return false;
  const unsure = { ...view, [node.field]: UNSURE };
  return node.edges.length === 0 || node.edges.some((edge) => matches(edge, unsure));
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

function waits(node: AskNode, view: Facts): boolean {
  const fact = factOf(view, node.field);
  return fact === undefined || (fact === UNSURE && !takesUnsure(node, view));
}

const matches = (edge: Edge, view: Facts) => edge.when === undefined || holds(edge.when, view);
