import type { Effect, Event, Stepped } from "#protocol";
import type { Flow } from "../flow/flow.ts";
import { taskAt } from "../flow/steps.ts";
import type { Standing } from "./locate.ts";

type Turn = Pick<Stepped, "snapshot" | "effects">;

/** Adds the work that a turn leaves, whoever has the conversation: a step to run, or one that failed to look into. */
export function withWork(flow: Flow, { node, position }: Standing, event: Event, { snapshot, effects }: Turn): Turn {
  const work: Effect[] = [];
  if (taskAt(node)?.effect === "task" && position.stop === "waiting")
    work.push({ type: "task", reason: node.id, urgent: false });
  const failed = event.type === "result" && event.result.failed ? flow.nodes.get(event.result.node) : undefined;
  const callsStaff = taskAt(failed)?.onFailure === "call_staff" && !snapshot.needs_human;
  if (callsStaff) work.push({ type: "handoff", reason: "manual_review", urgent: false });
  return { snapshot: callsStaff ? { ...snapshot, needs_human: true } : snapshot, effects: [...effects, ...work] };
}
