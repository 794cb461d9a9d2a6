import type { Effect, Message, Snapshot } from "#protocol";
import type { Confirmation } from "../facts/doubts.ts";
import { isEmergency, isHandoff } from "../flow/steps.ts";
import { nodeOf, walk } from "../position/walk.ts";
import type { Moment } from "./moment.ts";

export const guardIsNew = ({ wording, before, standing: { position } }: Moment) =>
  position.guard !== null && walk(wording.flow, before.facts).guard !== position.guard;

/** Where a doubt would lead, if that is an emergency. */
const feared = ({ wording: { flow } }: Moment, confirming: Confirmation | undefined) =>
  confirming?.guard && isEmergency(flow, confirming.guard) ? nodeOf(flow, confirming.guard.to) : undefined;

/** Said before an emergency is confirmed, since the customer may leave to act on it. */
export function emergencyLine(moment: Moment, confirming: Confirmation | undefined): Message[] {
  const { context, wording, standing } = moment;
  const target = feared(moment, confirming);
  const text = target && (context.emergencyText ?? (isHandoff(target) ? target.text : undefined));
  return text ? [wording.say(text, standing.view, { kind: "notice", code: "emergency", urgent: true })] : [];
}

/** An emergency in doubt calls staff at once. Only an answer to it calls them off: going back or starting again does not. */
export function alarmOf(
  moment: Moment,
  confirming: Confirmation | undefined,
): Pick<Snapshot, "alarm"> & { raised: Effect[] } {
  const { rules, before, event, applied } = moment;
  const target = rules.doubtAlarms ? feared(moment, confirming) : undefined;
  const field = confirming?.field;
  const isSaid = event.type === "reading" && event.reading.updates.some((update) => update.field === field);
  if (target && isSaid && before.alarm !== field) {
    const reason = isHandoff(target) ? target.reason : target.id;
    return { alarm: field, raised: [{ type: "handoff", reason, urgent: true }] };
  }
  return { alarm: Object.hasOwn(applied.answers, before.alarm ?? "") ? undefined : before.alarm, raised: [] };
}

/** Nobody has read these words, so they may have been a call for help. */
export const unreadLine = ({ context: { emergencyText }, wording, standing }: Moment): Message[] =>
  emergencyText ? [wording.say(emergencyText, standing.view, { kind: "notice", code: "emergency_line" })] : [];

/** The same for words that go to staff or into a box, where once is enough. */
export function precaution(moment: Moment): Pick<Snapshot, "warned"> & { warning: Message[] } {
  const { before, event } = moment;
  const isUnread = event.type === "unread" || (event.type === "answers" && event.reading === null);
  return { warned: isUnread || before.warned, warning: isUnread && !before.warned ? unreadLine(moment) : [] };
}
