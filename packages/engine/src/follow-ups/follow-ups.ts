import type { Event, FollowUp, Snapshot, Timing } from "#protocol";
import { stillAdvisable } from "../advice/advice.ts";
import { isStocked, onOffer } from "../advice/gate.ts";
import type { GatedPosition } from "../advice/gated-position.ts";
import { gravestEmergency } from "../custody/custody.ts";
import { factOf, UNSURE } from "../facts.ts";
import type { FlowNode } from "../flow/flow.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { REMINDER_ADDRESS } from "../flow/time.ts";

// What can be read from a conversation's follow-ups. `settle.ts` alone changes them.

export const followUpsOf = ({ follow_ups = [] }: Snapshot) => follow_ups;

/** In milliseconds. */
export const nowOf = ({ timing }: Context) => (timing ? Date.parse(timing.at) : 0);

export const durationAt = (node: FlowNode | undefined) => (node?.kind === "wait" ? node.duration : node?.feedbackAfter);

/** Whether the conversation still stands where this follow-up began. */
export const isHere = ({ problem, node, lap }: FollowUp, { position }: GatedPosition, snapshot: Snapshot) =>
  problem === snapshot.problem &&
  node === position.node.id &&
  lap === position.laps.length &&
  (position.stop === "ended" || position.stop === "waiting");

export const followUpHere = (here: GatedPosition, snapshot: Snapshot) =>
  followUpsOf(snapshot).find((followUp) => isHere(followUp, here, snapshot));

/** Those whose time has come, and for which the event `time` is owed. */
export const fallingDue = (context: Context, snapshot: Snapshot) =>
  followUpsOf(snapshot).filter(({ is_due, due }) => !is_due && Date.parse(due) <= nowOf(context));

/** In milliseconds, the earliest time for which no turn has been taken yet. Infinite if there is none. */
export const nextDueTime = (snapshot: Snapshot) =>
  Math.min(...followUpsOf(snapshot).flatMap(({ is_due, due }) => (is_due ? [] : Date.parse(due))));

/** The products that may still be named. One that has merely sold out since was bought before that. */
export function productsToAskAbout(context: Context, snapshot: Snapshot, followUp: FollowUp): Product[] {
  return followUp.product_ids.flatMap((id) => {
    const advice = snapshot.advice.findLast((it) => it.product_id === id && it.problem === followUp.problem);
    const product = onOffer(context, id);
    const isSoldOut = product && !isStocked(product);
    return (isSoldOut || advice?.stands) &&
      stillAdvisable(context, snapshot, { ...advice, ...asDirections(followUp, id) })
      ? (product ?? [])
      : [];
  });
}

/** Directions pass the gate whatever the stock. */
const asDirections = ({ problem }: FollowUp, product_id: string) =>
  ({ product_id, problem, by: "faq", stands: true }) as const;

/** Nobody is asked in an emergency, or whether products worked that have all been withdrawn. */
export function mayComeBackTo(context: Context, snapshot: Snapshot, followUp: FollowUp): boolean {
  if (gravestEmergency(snapshot.custody)) return false;
  if (followUp.kind === "wait" || followUp.product_ids.length === 0) return true;
  return productsToAskAbout(context, snapshot, followUp).length > 0;
}

/** Whether all its products have been withdrawn for good, and not just while a doubt or an emergency is open. */
export const isPointless = (context: Context, snapshot: Snapshot, followUp: FollowUp) =>
  !gravestEmergency(snapshot.custody) &&
  Object.keys(snapshot.doubts).length === 0 &&
  !mayComeBackTo(context, snapshot, followUp);

/** The endings of the problem under way of which the customer has said whether they helped. */
export const ratedEndings = ({ feedback }: Snapshot) => (feedback ? [...(feedback.rated ?? []), feedback.node] : []);

/** The later questions whose time has come, in that order, so that none pushes aside one that is being asked. */
export const questionsDue = (snapshot: Snapshot) =>
  followUpsOf(snapshot)
    .filter(({ kind, is_due }) => kind === "feedback" && is_due)
    .sort((a, b) => Date.parse(a.due) - Date.parse(b.due));

/** Whether the time has come to ask about some advice, even if `feedbackDue` finds that none may be named. */
export const hasQuestionDue = (snapshot: Snapshot) => questionsDue(snapshot).length > 0;

/** The advice that the customer is being asked about. */
export const feedbackDue = (context: Context, snapshot: Snapshot) =>
  questionsDue(snapshot).find((it) => mayComeBackTo(context, snapshot, it));

/** The follow-up that "It helped" would answer. A customer need not wait to be asked. */
export function feedbackAwaited(
  context: Context,
  here: GatedPosition,
  snapshot: Snapshot,
  event: Event,
): FollowUp | undefined {
  const stale = event.type === "action" ? event.stale : undefined;
  if (stale === "answered") return undefined;
  const own = followUpHere(here, snapshot);
  const due = stale === "displaced" ? undefined : feedbackDue(context, snapshot);
  return due ?? (own?.kind === "feedback" && here.handoff === null ? own : undefined);
}

export function reminderAddressOf({ facts }: Pick<Snapshot, "facts">): string | undefined {
  const address = factOf(facts, REMINDER_ADDRESS.name);
  return typeof address === "string" && address !== UNSURE ? address : undefined;
}

/** Whether a reminder of this could reach the customer when it is due. */
export function canRemindOf({ timing }: Context, { due }: FollowUp): boolean {
  return timing?.remind_by !== undefined && (timing.remind_until === undefined || due <= timing.remind_until);
}

/** The reminders that were asked for and have somewhere to go. */
export function remindersSet(
  { timing }: { readonly timing?: Pick<Timing, "remind_by"> },
  snapshot: Snapshot,
): FollowUp[] {
  const isReachable = timing?.remind_by === "channel" || reminderAddressOf(snapshot) !== undefined;
  return isReachable ? followUpsOf(snapshot).filter(({ reminder }) => reminder) : [];
}

/** The reminders that may be sent now. Whoever sends them must remember that it has. */
export const remindersDue = (context: Context, snapshot: Snapshot) =>
  remindersSet(context, snapshot).filter((it) => it.is_due && mayComeBackTo(context, snapshot, it));

/** Tells one follow-up of a conversation from every other. */
export const keyOfFollowUp = ({ problem, node, lap, due }: FollowUp) => JSON.stringify([problem, node, lap, due]);
