import type { Custody, Event, Message, Route, Snapshot, Stepped } from "#protocol";
import { isOutdated, nextProblem } from "./advice/advice.ts";
import { isUnderStaff, transition } from "./custody/custody.ts";
import { positionOf, watchEmergencies } from "./custody/emergencies.ts";
import { takeStaffPart } from "./custody/staff-part.ts";
import { unreadIn } from "./custody/unread.ts";
import { applyEvent } from "./facts/apply-event.ts";
import type { BotEvent } from "./facts/bot-event.ts";
import { confirmation } from "./facts/doubts.ts";
import { overhear } from "./facts/overhear.ts";
import { withoutOvertaken } from "./facts/overtaken.ts";
import { isBegun, sortProblems } from "./facts/problems.ts";
import type { Context } from "./flow/knowledge.ts";
import { locate, type Standing } from "./position/locate.ts";
import { readOf } from "./position/shelf.ts";
import { stateOf } from "./position/state.ts";
import type { Moment, Reply } from "./reply/moment.ts";
import { feedbackIn, offersOf, takeFeedback } from "./reply/offers.ts";
import { questionOf } from "./reply/question.ts";
import { botReply } from "./reply/reply.ts";
import { underStaff } from "./reply/under-staff.ts";
import { Wording } from "./reply/wording.ts";
import { withWork } from "./reply/work.ts";

/** Each turn records it. Raise it whenever a turn that was released would come out otherwise, or leave another snapshot. */
export const ENGINE = 6;

/** One turn. Pure: serving, tests, replay and the terminal chat all come through here. */
export function step(context: Context, stored: Snapshot, given: Event): Stepped {
  const { flow } = context.version;
  const wording = new Wording(flow, stored.language);
  const finish = (standing: Standing, reply: Reply, first: readonly Message[]): Stepped => ({
    ...concluded(context, wording, standing, withWork(flow, standing, given, reply)),
    messages: [...first, ...reply.messages],
    shelf: readOf(context, stored, given, standing),
  });
  const answer = (before: Snapshot, event: BotEvent, first: readonly Message[]) => {
    const moment = momentOf(context, wording, before, event, unreadIn(flow, before.custody, given));
    return finish(moment.standing, isUnderStaff(before.custody) ? underStaff(moment) : botReply(moment), first);
  };

  const part = takeStaffPart(stored, withoutOvertaken(flow, stored, given));
  const feedback = feedbackIn(part.event);
  if (part.event && !feedback) return answer(part.snapshot, part.event, part.messages);

  // What is left changes no fact, but is a chance to take back advice that has fallen meanwhile.
  const standing = locate(context, stored.facts, positionOf(flow, stored.facts, part.snapshot.custody));
  const { snapshot, messages } = feedback ? takeFeedback(wording, part.snapshot, standing, feedback) : part;
  if (isOutdated(context, snapshot)) return answer(snapshot, { type: "shelf" }, messages);
  return finish(standing, silence(wording, standing, snapshot), messages);
}

/** Applies an event to the facts and the emergencies, and finds where that leaves the conversation. */
function momentOf(
  context: Context,
  wording: Wording,
  before: Snapshot,
  given: BotEvent,
  words: Custody["unread"],
): Moment {
  const { flow } = wording;
  const hasBot = !isUnderStaff(before.custody);
  const heard = overhear(flow, before, given, !hasBot);
  // What a late button says under staff is kept, and the bot speaks of it when it has the conversation again.
  const sorted = hasBot ? sortProblems(flow, before, heard, routeOf(heard)) : { event: heard, queued: before.queued };
  const { event, queued } = sorted;
  const asked = hasBot ? routeOf(event) : "diagnose";
  const applied = applyEvent(flow, before, event, asked);
  const { facts, undo, doubts, results, evidence } = applied;

  const updates = event.type === "reading" ? event.reading.updates : [];
  const watched = watchEmergencies(flow, before.custody, applied, updates);
  let { custody } = watched;
  if (words !== "none") custody = transition(custody, { type: "unread", words });
  if (asked === "restart" && isBegun(flow, before.facts)) custody = transition(custody, { type: "set_aside" });

  const problem = asked === "restart" ? { ...nextProblem(before), feedback: undefined } : {};
  const now = { ...before, ...problem, facts, undo, doubts, results, evidence, queued, custody };
  const standing = locate(context, facts, positionOf(flow, facts, custody));
  const confirming = confirmation(flow, now);
  const isUnread = words !== "none";
  return {
    ...sorted,
    context,
    wording,
    before,
    now,
    asked,
    applied,
    standing,
    confirming,
    opened: watched.opened,
    isStart: given.type === "start",
    isUnread,
  };
}

function routeOf(event: BotEvent): Route {
  if (event.type === "reading") return event.reading.route;
  const action = event.type === "action" ? event.action : undefined;
  return action === "back" || action === "restart" || action === "handoff" ? action : "diagnose";
}

/** The bot says nothing, and any open question stays open. */
function silence(wording: Wording, standing: Standing, snapshot: Snapshot): Reply {
  if (isUnderStaff(snapshot.custody)) return { snapshot, messages: [], effects: [], question: null, route: "handoff" };
  const question = questionOf(wording, standing, snapshot, confirmation(wording.flow, snapshot));
  return { snapshot, messages: [], effects: [], question, route: "diagnose" };
}

/** The reply with the state that it leaves, and what the customer may do next. */
function concluded(context: Context, wording: Wording, standing: Standing, reply: Reply): Stepped {
  const state = stateOf(context, standing, reply.snapshot, reply.question);
  const offers = reply.question ? [] : offersOf(wording, state, reply.snapshot);
  const isSolved = state.status === "completed" && state.result === "resolved";
  const custody = isSolved ? transition(reply.snapshot.custody, { type: "solved" }) : reply.snapshot.custody;
  return {
    ...reply,
    snapshot: { ...reply.snapshot, custody },
    offers: offers.length > 0 ? offers : undefined,
    state,
    rules: ENGINE,
  };
}
