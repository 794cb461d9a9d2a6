import type { Action, FollowUp, Offer, Question, Snapshot, State } from "#protocol";
import type { GatedPosition } from "../advice/gated-position.ts";
import { gravestEmergency, isUnderStaff } from "../custody/custody.ts";
import { factOf, UNSURE } from "../facts.ts";
import { isEmail } from "../flow/field.ts";
import type { Context } from "../flow/knowledge.ts";
import { collectedFields } from "../flow/steps.ts";
import { REMINDER_ADDRESS } from "../flow/time.ts";
import type { Wording } from "../flow/wording.ts";
import {
  canRemindOf,
  feedbackDue,
  followUpHere,
  isPointless,
  productsToAskAbout,
  remindersSet,
} from "../follow-ups/follow-ups.ts";
import { FEEDBACK } from "./feedback.ts";
import { inputOf } from "./input.ts";

/** "Did that help?", of advice from some time ago. It names only what still passes the gate. */
export function laterQuestion(context: Context, wording: Wording, snapshot: Snapshot, followUp: FollowUp): string {
  const products = productsToAskAbout(context, snapshot, followUp).map(({ name }) => wording.plain(name));
  return wording.phrase(products.length > 0 ? "did_products_help" : "did_advice_help", {
    products: products.join(", "),
  }).text;
}

/** A question about earlier advice may stand beside another problem's question. The rest are for when none is open. */
export function followUpOffers(
  context: Context,
  wording: Wording,
  { here, snapshot, question }: { here: GatedPosition; snapshot: Snapshot; question: Question | null },
  { status }: State,
): Offer[] {
  const offer = (kind: Offer["kind"], text: string, actions: readonly Action[]): Offer => ({
    kind,
    text,
    options: actions.map((action) => ({ action, label: wording.phrase(`action_${action}`).text })),
  });
  const due = feedbackDue(context, snapshot);
  const offers = due ? [offer("feedback", laterQuestion(context, wording, snapshot, due), FEEDBACK)] : [];
  if (question) return offers;

  const own = followUpHere(here, snapshot);
  const isAtRest = status === "waiting" || status === "completed";
  const mayRemind =
    isAtRest &&
    own &&
    !own.is_due &&
    !own.reminder &&
    !isPointless(context, snapshot, own) &&
    canRemindOf(context, own);
  const isSet = remindersSet(context, snapshot).some(({ is_due }) => !is_due);
  const reminding: Action[] = mayRemind ? ["remind"] : isSet ? ["stop_reminders"] : [];
  if (status === "waiting")
    offers.push(offer("wait", wording.phrase("go_on_when_ready").text, ["go_on", ...reminding]));
  else if (reminding.length > 0)
    offers.push(offer("reminder", wording.phrase(mayRemind ? "want_reminder" : "reminder_stands").text, reminding));
  return offers;
}

/** Asks where to mail a reminder. An address that was given to staff is only suggested, since it was not given for this. */
export function addressQuestion(
  context: Context,
  wording: Wording,
  here: GatedPosition,
  snapshot: Snapshot,
): Question | null {
  const { custody, facts } = snapshot;
  const own = followUpHere(here, snapshot);
  const isMissing = own?.reminder && !own.is_due && !remindersSet(context, snapshot).includes(own);
  if (!isMissing || isUnderStaff(custody) || gravestEmergency(custody)) return null;
  const known = [...collectedFields(wording.flow)]
    .filter((name) => isEmail(wording.flow.fields.get(name)))
    .map((name) => factOf(facts, name));
  const suggested = known.find((address) => address !== undefined && address !== UNSURE) ?? null;
  return { ...inputOf(wording, REMINDER_ADDRESS, "skip"), ...wording.phrase("ask_reminder_address"), suggested };
}
