import type { Effect, Route, Update } from "#protocol";
import { involvesStaff } from "../custody/custody.ts";
import { isFromCustomer } from "../facts/bot-event.ts";
import { factOf, sameValue, UNSURE } from "../facts/facts.ts";
import { isContact } from "../flow/steps.ts";
import type { Moment } from "./moment.ts";
import { collected } from "./question.ts";

/** What a message is read as when it asks nothing of the bot. */
const IDLE: readonly Route[] = ["diagnose", "smalltalk", "off_topic"];

const isHandedOff = ({ before, standing }: Moment) =>
  standing.handoff !== null || ["requested", "referred"].includes(before.custody.holder.status);

/** The customer takes themselves to be writing to a person, and the bot has no answer to this. */
export function isForStaff(moment: Moment, route: Route): boolean {
  const { wording, before, event, applied, standing } = moment;
  if (event.type === "to_staff") return true;
  if (!isHandedOff(moment) && before.custody.holder.status !== "resolved") return false;
  if (event.type !== "reading") return event.type === "unread";
  // The reading of a box, which answers the hand-off's own question.
  if ("answers" in event) return false;
  if (!IDLE.includes(route)) return route === "faq" && event.reading.faq_id === null;
  if (!applied.heard) return !moment.deferred;
  // Whoever has asked for a person is telling it to them, even where the bot can make a fact of it.
  const isDetail = ({ field }: Update) => collected(wording, standing).includes(field);
  return before.custody.holder.status === "requested" && !event.reading.updates.every(isDetail);
}

/** What the customer's turn leaves for staff to look at. `meant` is that all of it was meant for them. */
export function leftForStaff(moment: Moment, meant: boolean): Effect[] {
  const { event, standing } = moment;
  if (moment.isStart || !isFromCustomer(event)) return [];
  const type = givesContact(moment) ? "contact" : meant && "message";
  return type ? [{ type, reason: standing.node.id, urgent: false }] : [];
}

function givesContact(moment: Moment): boolean {
  const { wording, before, applied, standing } = moment;
  const isAwaited = involvesStaff(before.custody) || isHandedOff(moment);
  const isDetail = (name: string) =>
    isContact(wording.flow, name) || (isHandedOff(moment) && collected(wording, standing).includes(name));
  const isNews = ([name, value]: [string, unknown]) =>
    value !== null && value !== UNSURE && !sameValue(factOf(before.facts, name), factOf(applied.facts, name));
  return isAwaited && Object.entries(applied.answers).some((answer) => isNews(answer) && isDetail(answer[0]));
}
