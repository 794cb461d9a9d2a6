import type { Effect, Route } from "#protocol";
import { factOf, sameValue, UNSURE } from "../facts/facts.ts";
import { isContact } from "../flow/steps.ts";
import type { Moment } from "../reply/moment.ts";
import { collected } from "../reply/question.ts";

/** What a message is read as when the bot has nothing to do with it. */
const IDLE: readonly Route[] = ["diagnose", "smalltalk", "off_topic"];

const isHandedOff = ({ before, standing }: Moment) => standing.handoff !== null || before.aside !== null;

/** The customer takes themselves to be writing to a person, and the bot has no answer to this. */
export function isForStaff(moment: Moment, route: Route): boolean {
  const { rules, before, event, applied } = moment;
  if (event.type === "to_staff") return true;
  if (!rules.followsUp || !(isHandedOff(moment) || before.after_staff)) return false;
  if (event.type !== "reading") return event.type === "unread";
  return route === "faq" ? event.reading.faq_id === null : IDLE.includes(route) && !applied.heard && !moment.deferred;
}

/** What the customer's turn leaves for staff to look at. `meant` is that all of it was meant for them. */
export function leftForStaff(moment: Moment, meant: boolean): Effect[] {
  const { rules, event, standing } = moment;
  if (!rules.followsUp || ["start", "result", "resume", "shelf"].includes(event.type)) return [];
  const type = givesContact(moment) ? "contact" : meant && "message";
  return type ? [{ type, reason: standing.node.id, urgent: false }] : [];
}

function givesContact(moment: Moment): boolean {
  const { wording, before, applied, standing } = moment;
  const isAwaited = before.needs_human || before.with_staff || before.after_staff || isHandedOff(moment);
  const isDetail = (name: string) =>
    isContact(wording.flow, name) || (isHandedOff(moment) && collected(wording, standing).includes(name));
  const isNews = ([name, value]: [string, unknown]) =>
    value !== null && value !== UNSURE && !sameValue(factOf(before.facts, name), factOf(applied.facts, name));
  return isAwaited && Object.entries(applied.answers).some((answer) => isNews(answer) && isDetail(answer[0]));
}
