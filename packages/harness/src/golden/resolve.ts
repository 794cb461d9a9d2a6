import { isTask, nodeOf, settable, walk } from "#engine";
import type { Answers, Facts, Stepped } from "#protocol";
import { Mismatch } from "../case.ts";
import type { Rehearsal } from "../rehearsal.ts";

/** Gives the waiting step its result. As in a real one, it may set only what that step can. */
export function resolve(rehearsal: Rehearsal, from: Stepped, given: Answers): Stepped {
  const { flow } = rehearsal.context.version;
  const node = nodeOf(flow, from.state.current_node);
  if (!isTask(node) || walk(flow, from.state.facts).stop !== "waiting")
    throw new Mismatch(`no step waits for a result at ${node.id}`);
  const stray = Object.keys(given).find((field) => given[field] === null || !settable(node).includes(field));
  if (stray !== undefined) throw new Mismatch(`${node.id} cannot set ${stray} to ${JSON.stringify(given[stray])}`);
  return rehearsal.send(from, { type: "result", result: { node: node.id, facts: given as Facts } });
}
