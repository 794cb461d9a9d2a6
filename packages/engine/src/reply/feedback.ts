import type { Event, Message, Result, Snapshot } from "#protocol";
import { gatePosition } from "../advice/gated-position.ts";
import { isUnderStaff } from "../custody/custody.ts";
import type { Context } from "../flow/knowledge.ts";
import { Wording } from "../flow/wording.ts";
import { feedbackAwaited, ratedEndings } from "../follow-ups/follow-ups.ts";
import { resultOf } from "../turn/state.ts";

/** The answers to "Did that help?". */
export const FEEDBACK = ["helped", "not_helped"] as const;

export function feedbackIn(event: Event): (typeof FEEDBACK)[number] | undefined {
  if (event.type === "action") return FEEDBACK.find((action) => action === event.action);
  if (event.type !== "reading" || event.reading.helped === undefined) return undefined;
  return event.reading.helped ? "helped" : "not_helped";
}

export const resultOfFeedback = (feedback: (typeof FEEDBACK)[number]): Result =>
  feedback === "helped" ? "resolved" : "unresolved";

/** Feedback counts once, and only at an ending that asked for it. A late tap from another tab changes nothing. */
export function takeFeedback(context: Context, before: Snapshot, event: Event, feedback: (typeof FEEDBACK)[number]) {
  const here = gatePosition(context, before);
  const later = feedbackAwaited(context, here, before, event);
  const isRepeat = event.type === "action" && event.stale === "answered";
  const isOfThisEnding = later
    ? later.problem === before.problem
    : !isRepeat && here.position.stop === "ended" && here.handoff === null && !resultOf(here, before);
  const isAsked = isOfThisEnding || later !== undefined;
  const result = resultOfFeedback(feedback);
  const notice = new Wording(context.version.flow, before.language).notice(isAsked ? feedback : "collected");
  const messages: Message[] = isUnderStaff(before.custody) ? [] : [notice];
  const rated = ratedEndings(before).filter(
    (id) => id !== here.node.id && context.version.flow.nodes.get(id)?.feedbackAfter,
  );
  const given = { node: here.node.id, result, ...(rated.length > 0 && { rated }) };
  return { snapshot: isOfThisEnding ? { ...before, feedback: given } : before, messages };
}
