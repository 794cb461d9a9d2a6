import type { Event, FollowUp, Message, Snapshot } from "#protocol";
import { durationInWords } from "#text";
import { isUnderStaff } from "../custody/custody.ts";
import type { Context } from "../flow/knowledge.ts";
import type { Phrase } from "../flow/phrases.ts";
import type { Wording } from "../flow/wording.ts";
import { durationAt, fallingDue, followUpHere, mayComeBackTo, remindersSet } from "../follow-ups/follow-ups.ts";
import type { Settled } from "../follow-ups/settle.ts";
import type { Reply } from "./reply.ts";

/** What is said before the rest of a reply, and after it. */
export interface FollowUpNotices {
  readonly first: readonly Message[];
  readonly last: readonly Message[];
}

/** Tells that time has passed, that a question will come later, and what became of a reminder. */
export function followUpNotices(
  context: Context,
  wording: Wording,
  before: Snapshot,
  event: Event,
  { here, snapshot, effects }: Reply,
  { begun, cancels }: Settled,
): FollowUpNotices {
  const asksToRemind = event.type === "action" && event.action === "remind";
  const asksToStop = event.type === "action" && event.action === "stop_reminders";
  // Like a withdrawal, a cancellation is told under staff too, who would not know to tell it.
  const last = cancels ? [wording.notice("reminder_cancelled")] : [];
  if (isUnderStaff(snapshot.custody) && !asksToRemind && !asksToStop) return { first: [], last };

  const own = followUpHere(here, snapshot);
  const isSet = asksToRemind
    ? own && remindersSet(context, snapshot).includes(own)
    : effects.some(({ type }) => type === "reminder");
  const isDeclined = !cancels && !begun && followUpHere(here, before)?.reminder && own && !own.is_due && !own.reminder;
  if (begun?.kind === "feedback") last.push(withDuration(wording, "feedback_later", begun));
  if (isSet) last.push(wording.notice("reminder_set"));
  if (asksToRemind && !own?.reminder) last.push(wording.notice("no_reminder"));
  if (asksToStop || isDeclined) last.push(wording.notice("reminder_stopped"));

  const fallen =
    event.type === "time" && fallingDue(context, before).find((it) => mayComeBackTo(context, snapshot, it));
  return { first: fallen ? [withDuration(wording, "time_passed", fallen)] : [], last };
}

function withDuration(wording: Wording, phrase: Phrase, { node }: FollowUp): Message {
  const duration = durationAt(wording.flow.nodes.get(node)) ?? 0;
  return wording.notice(phrase, { duration: durationInWords(duration, wording.language) });
}
