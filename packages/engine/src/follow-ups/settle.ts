import type { Event, FollowUp, Snapshot, Stepped } from "#protocol";
import type { GatedPosition } from "../advice/gated-position.ts";
import { gravestEmergency, isUnderStaff } from "../custody/custody.ts";
import { isFromCustomer } from "../events/bot-event.ts";
import { difference, factOf, sameValue, UNSURE } from "../facts.ts";
import type { Context } from "../flow/knowledge.ts";
import { REMINDER_ADDRESS } from "../flow/time.ts";
import {
  canRemindOf,
  durationAt,
  fallingDue,
  feedbackDue,
  followUpsOf,
  isHere,
  isPointless,
  keyOfFollowUp,
  mayComeBackTo,
  nowOf,
  ratedEndings,
  remindersSet,
} from "./follow-ups.ts";

/** More are kept only while they have reminders. */
const MOST_KEPT = 5;

/** Where a turn has left the conversation. */
type Outcome = Pick<Stepped, "snapshot" | "question"> & { readonly here: GatedPosition };

export interface Settled {
  readonly followUps: readonly FollowUp[];
  /** The one that this turn began. */
  readonly begun?: FollowUp;
  /** A reminder was dropped that the customer did not stop. */
  readonly cancels: boolean;
}

/** The follow-ups after a turn. `answered` is the one whose question the turn answered. */
export function settleFollowUps(
  context: Context,
  before: Snapshot,
  event: Event,
  outcome: Outcome,
  answered?: FollowUp,
): Settled {
  const { here, snapshot } = outcome;
  if (gravestEmergency(snapshot.custody) === "raised") return { followUps: [], cancels: false };
  const action = event.type === "action" ? event.action : undefined;
  const isCustomers = event.type !== "staff" && isFromCustomer(event);
  const falling = event.type === "time" ? fallingDue(context, before) : [];
  const goesOn = isCustomers && Object.keys(difference(before.facts, snapshot.facts)).length > 0;

  const [had, cards] = [productsAdvised(before), productsAdvised(snapshot)];
  const hasNewCards = (old: FollowUp) =>
    isCustomers && isHere(old, here, snapshot) && cards.some((id) => !old.product_ids.includes(id));
  // A correction may lead to the same step with another product, which needs its own time to work.
  const beginsAnew = (old: FollowUp) =>
    goesOn && hasNewCards(old) && cards.some((id) => !had.includes(id)) && followUpAt(context, outcome) !== undefined;

  function isKept(old: FollowUp): boolean {
    if (old === answered || beginsAnew(old)) return false;
    if (falling.includes(old) && old.kind === "feedback") return mayComeBackTo(context, snapshot, old);
    // A wait that is over is remembered only until its reminder is of no more use.
    if (falling.includes(old)) return old.reminder && mayComeBackTo(context, snapshot, old);
    if (old.kind === "wait" && old.is_due) return !isCustomers;
    if (old.problem === snapshot.problem) return isHere(old, here, snapshot);
    // A question about an earlier problem is let go once the customer has seen it and gone on with another.
    return old.is_due ? !(goesOn && old.was_asked) : old.kind === "feedback" || old.reminder;
  }

  function wantsReminder(old: FollowUp): boolean {
    if (action === "stop_reminders" || factOf(snapshot.facts, REMINDER_ADDRESS.name) === UNSURE) return false;
    if (!hasNewCards(old) && isPointless(context, snapshot, old)) return false;
    // Whoever has come back needs no reminding.
    if (old.is_due) return old.reminder && !isCustomers;
    if (!isHere(old, here, snapshot)) return remindersSet(context, snapshot).includes(old);
    return old.reminder || (action === "remind" && canRemindOf(context, old));
  }

  const all = followUpsOf(before);
  const fresh = all.some((old) => isHere(old, here, snapshot) && !beginsAnew(old))
    ? undefined
    : followUpAt(context, outcome);
  // A correction that leads to other advice, or Back from another problem, takes the reminder along.
  const succeeds = (old: FollowUp) =>
    fresh?.kind === old.kind &&
    !old.is_due &&
    !falling.includes(old) &&
    action !== "go_on" &&
    (old.problem === fresh.problem
      ? old.lap === fresh.lap
      : old.node === fresh.node && sameValue(old.product_ids, cards));
  const isReminding = (old: FollowUp) => !old.is_due && remindersSet(context, before).includes(old);

  const kept = all
    .filter((old) => isKept(old) && !succeeds(old))
    .map((old) => ({
      ...old,
      product_ids: hasNewCards(old) ? cards : old.product_ids,
      is_due: old.is_due || falling.includes(old),
      reminder: wantsReminder(old),
    }));
  const inherits = all.some((old) => succeeds(old) && isReminding(old));
  const begun = fresh && { ...fresh, reminder: inherits && canRemindOf(context, fresh) };
  const isAnswering = isCustomers && !isUnderStaff(snapshot.custody);
  const asked = isAnswering ? feedbackDue(context, { ...snapshot, follow_ups: kept }) : undefined;
  const followUps = [...kept.map((it) => (it === asked ? { ...it, was_asked: true } : it)), ...(begun ? [begun] : [])];
  const stillSet = remindersSet(context, { ...snapshot, follow_ups: followUps }).map(keyOfFollowUp);
  const isDropped = (old: FollowUp) => !stillSet.includes(keyOfFollowUp(begun && succeeds(old) ? begun : old));
  return {
    followUps: followUps.filter(({ reminder }, at) => reminder || at >= followUps.length - MOST_KEPT),
    begun,
    cancels: action !== "stop_reminders" && all.some((old) => isReminding(old) && old !== answered && isDropped(old)),
  };
}

/** The products whose cards stand in the problem under way, those of its past laps too. */
function productsAdvised({ advice, problem }: Snapshot): string[] {
  const cards = advice.filter((it) => it.stands && it.by === "card" && it.problem === problem);
  return [...new Set(cards.map(({ product_id }) => product_id))];
}

/** The follow-up that begins where the conversation now stands, once all that goes before it has been said. */
function followUpAt(context: Context, { here, snapshot, question }: Outcome): FollowUp | undefined {
  const { node, position } = here;
  const duration = durationAt(node);
  const kind = node.kind === "wait" ? "wait" : "feedback";
  const isThere =
    position.stop === (kind === "wait" ? "waiting" : "ended") && !ratedEndings(snapshot).includes(node.id);
  const isSaid = !question && here.handoff === null && !isUnderStaff(snapshot.custody);
  if (duration === undefined || !isThere || !isSaid) return undefined;
  return {
    kind,
    problem: snapshot.problem,
    node: node.id,
    lap: position.laps.length,
    due: new Date(nowOf(context) + duration).toISOString(),
    product_ids: productsAdvised(snapshot),
    is_due: false,
    reminder: false,
  };
}
