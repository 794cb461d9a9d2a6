import type { Effect, Event, FollowUp, LaterFeedback, Message, Snapshot } from "#protocol";
import { gatePosition } from "../advice/gated-position.ts";
import { isUnderStaff } from "../custody/custody.ts";
import { factOf, UNSURE, withAnswers } from "../facts.ts";
import type { Context } from "../flow/knowledge.ts";
import type { Phrase } from "../flow/phrases.ts";
import { durationInWords, REMINDER_ADDRESS } from "../flow/time.ts";
import { Wording } from "../flow/wording.ts";
import {
  durationAt,
  fallingDue,
  feedbackAwaited,
  followUpHere,
  keyOfFollowUp,
  mayComeBackTo,
  productsToAskAbout,
  remindersSet,
} from "../follow-ups/follow-ups.ts";
import { type Settled, settleFollowUps } from "../follow-ups/settle.ts";
import { feedbackIn, resultOfFeedback } from "./feedback.ts";
import { addressQuestion } from "./follow-up-offers.ts";
import type { Reply } from "./reply.ts";

/** Whoever skipped the address and asks for a reminder after all is asked for it again. */
export function beforeAskingToRemind(snapshot: Snapshot): Snapshot {
  if (factOf(snapshot.facts, REMINDER_ADDRESS.name) !== UNSURE) return snapshot;
  return { ...snapshot, facts: withAnswers(snapshot.facts, { [REMINDER_ADDRESS.name]: null }) };
}

/** Adds to a reply what the turn did to the follow-ups: their new state, the notices, and the effect that schedules. */
export function withFollowUps(context: Context, before: Snapshot, event: Event, reply: Reply): Reply {
  const feedback = feedbackIn(event);
  const answered = feedback && feedbackAwaited(context, gatePosition(context, before), before);
  const settled = settleFollowUps(context, before, event, reply, answered);
  const snapshot = { ...reply.snapshot, follow_ups: settled.followUps.length > 0 ? settled.followUps : undefined };
  const wording = new Wording(context.version.flow, snapshot.language);

  const scheduled = remindersSet(context, before).map(keyOfFollowUp);
  const newReminders = remindersSet(context, snapshot).filter((it) => !scheduled.includes(keyOfFollowUp(it)));
  const effects = newReminders.map(({ node }): Effect => ({ type: "reminder", reason: node, urgent: false }));

  const next = { ...reply, snapshot, effects: [...reply.effects, ...effects] };
  const { first, last } = noticesOn(context, wording, before, event, next, settled);
  const address = reply.question ? null : addressQuestion(context, wording, reply.here, snapshot);
  const isAsking = address && event.type !== "staff" && event.type !== "shelf" && event.type !== "time";
  const asking: Message[] = isAsking ? [{ role: "bot", kind: "text", text: address.text, field: address.field }] : [];
  // A question stays the turn's last message.
  const isQuestion = ({ kind, field }: Message) => kind === "text" && !!field && field === reply.question?.field;
  const isFiller = ({ code }: Message) => code === "nothing_new" && last.length + asking.length > 0;
  const said = reply.messages.filter((message) => !isQuestion(message) && !isFiller(message));
  const messages = [...first, ...said, ...last, ...reply.messages.filter(isQuestion), ...asking];

  const laterFeedback: LaterFeedback | undefined = answered && {
    problem: answered.problem,
    node: answered.node,
    product_ids: productsToAskAbout(context, before, answered).map(({ id }) => id),
    result: resultOfFeedback(feedback),
  };
  return { ...next, messages, laterFeedback };
}

function noticesOn(context: Context, wording: Wording, before: Snapshot, event: Event, reply: Reply, settled: Settled) {
  const { here, snapshot, effects } = reply;
  const timed = (phrase: Phrase, { node }: FollowUp) => {
    const duration = durationAt(wording.flow.nodes.get(node)) ?? 0;
    return wording.notice(phrase, { duration: durationInWords(duration, wording.language) });
  };
  const action = event.type === "action" ? event.action : undefined;
  const own = followUpHere(here, snapshot);
  const [fallen] = fallingDue(context, before).filter((it) => mayComeBackTo(context, snapshot, it));
  const hadAsked = followUpHere(here, before)?.reminder;
  const isDeclined = !settled.cancels && hadAsked && own && !own.is_due && !own.reminder;
  const isSet =
    action === "remind"
      ? own && remindersSet(context, snapshot).includes(own)
      : effects.some(({ type }) => type === "reminder");
  const last = [
    settled.cancels && wording.notice("reminder_cancelled"),
    settled.begun?.kind === "feedback" && timed("feedback_later", settled.begun),
    isSet && wording.notice("reminder_set"),
    action === "remind" && !own?.reminder && wording.notice("no_reminder"),
    (action === "stop_reminders" || isDeclined) && wording.notice("reminder_stopped"),
  ];
  const isSilent = isUnderStaff(snapshot.custody) && action !== "remind" && action !== "stop_reminders";
  // Like a withdrawal, a cancellation is told under staff too, who would not know to tell it.
  if (isSilent) return { first: [], last: settled.cancels ? [wording.notice("reminder_cancelled")] : [] };
  return {
    first: event.type === "time" && fallen ? [timed("time_passed", fallen)] : [],
    last: last.flatMap((notice) => notice || []),
  };
}
