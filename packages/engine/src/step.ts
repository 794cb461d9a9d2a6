import { absorb } from "./absorb.ts";
import { confirmation } from "./doubts.ts";
import { locate } from "./locate.ts";
import type { Message } from "./message.ts";
import { questionOf } from "./question.ts";
import { respond } from "./respond.ts";
import type { Event, Snapshot, Stage } from "./snapshot.ts";
import { type Stepped, stateOf } from "./state.ts";
import { fillers } from "./tasks.ts";
import { Voice } from "./voice.ts";
import { nodeOf, walk } from "./walk.ts";

/** One turn. Pure: serving, tests, replay and the terminal chat all come through here. */
export function step(stage: Stage, before: Snapshot, event: Event): Stepped {
  const stepped = turn(stage, before, event);
  const { flow } = stage.version;
  if (fillers(flow).size === 0) return stepped;

  const { snapshot, state } = stepped;
  const effects = [...stepped.effects];
  const node = nodeOf(flow, state.current_node);
  const runs = (node.kind === "call" || node.kind === "assess") && walk(flow, snapshot.facts).stop === "waiting";
  if (runs) effects.push({ type: "task", reason: node.id, urgent: false });
  const invalid =
    event.type === "result" && event.result.failed && flow.nodes.get(event.result.node)?.kind === "assess";
  if (invalid && !snapshot.needs_human) effects.push({ type: "handoff", reason: "manual_review", urgent: false });
  return { ...stepped, effects, snapshot: invalid ? { ...snapshot, needs_human: true } : snapshot };
}

function turn(stage: Stage, before: Snapshot, event: Event): Stepped {
  if (event.type === "staff") return byStaff(stage, before, event);
  if (event.type === "to_staff") return silently(stage, before);
  if (!before.with_staff) return respond(stage, before, event);
  // What a late button says is kept, and the bot speaks of it when it has the conversation again.
  const { facts, undo, results, evidence } = absorb(stage.version.flow, before, event, "diagnose");
  return silently(stage, { ...before, facts, undo, results, evidence });
}

function byStaff(stage: Stage, before: Snapshot, { action, text = "" }: Extract<Event, { type: "staff" }>): Stepped {
  if (action === "takeover") return silently(stage, { ...before, with_staff: true });
  if (action === "reply") return silently(stage, before, [{ role: "staff", kind: "text", text }]);
  const settled = action === "resolve" ? { ...before, needs_human: false, urgent: false, unread: false } : before;
  if (!before.with_staff) return silently(stage, settled);
  const resumed = respond(stage, { ...settled, with_staff: false }, { type: "action", action: "retry" });
  // The customer has said nothing that needs an acknowledgement.
  return {
    ...resumed,
    messages: resumed.messages.filter(({ code }) => code !== "collected" && code !== "nothing_new"),
  };
}

/** A turn in which the bot says nothing. */
function silently(stage: Stage, snapshot: Snapshot, messages: readonly Message[] = []): Stepped {
  const { flow } = stage.version;
  const { language, facts, doubts, with_staff } = snapshot;
  const place = locate(stage, facts);
  const question = with_staff
    ? null
    : questionOf(new Voice(flow, language), place, snapshot, confirmation(flow, facts, doubts));
  const route = with_staff ? "handoff" : "diagnose";
  return { snapshot, messages, effects: [], question, route, state: stateOf(stage, place, snapshot, question) };
}
