import { type Facts, factOf, withAnswers } from "./facts.ts";
import type { Flow, TaskNode } from "./flow.ts";
import { misfit } from "./misfit.ts";
import { revise } from "./revise.ts";
import type { Snapshot } from "./snapshot.ts";
import { forgetting, inputsAt, isTask, settle, type TaskResult } from "./tasks.ts";
import { nodeOf, walk } from "./walk.ts";

type Held = Pick<Snapshot, "facts" | "results" | "evidence">;

export const settable = (node: TaskNode) => (node.kind === "approve" ? [...node.fills, ...node.mayEdit] : node.fills);

/** What does not fit this flow is left out, so that a stored result can be replayed on another version. */
export function takeResult(
  flow: Flow,
  before: Held,
  { node: id, facts: given, evidence, failed = false }: TaskResult,
): Held {
  const node = flow.nodes.get(id);
  if (!node || !isTask(node)) return before;
  const fitting = Object.entries(given).filter(([name, value]) => {
    const field = flow.fields.get(name);
    return field && settable(node).includes(name) && !misfit(field, value);
  });
  const facts = revise(flow, before.facts, Object.fromEntries(fitting));
  const concluded = inputsAt(flow, facts, node)?.concluded ?? {};
  const settled = { concluded, failed: failed || factOf(before.results ?? {}, id)?.failed === true };
  const now = { facts, results: { ...before.results, [id]: settled }, evidence: { ...before.evidence, ...evidence } };
  return settle(flow, before.facts, now, { node, facts });
}

/** The facts without the result of the last call on the path that failed, so that it is made again. */
export function withoutFailedCall(flow: Flow, { facts, results = {} }: Held): Facts {
  const nodes = walk(flow, facts).path.map((id) => nodeOf(flow, id));
  const failed = nodes.findLast((node) => node.kind === "call" && factOf(results, node.id)?.failed);
  return failed?.kind === "call" ? withAnswers(facts, forgetting(failed.fills)) : facts;
}
