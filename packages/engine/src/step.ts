import type { Event, Route, Snapshot, Stepped } from "#protocol";
import { applyEvent } from "./facts/apply-event.ts";
import type { BotEvent } from "./facts/bot-event.ts";
import { overhear } from "./facts/overhear.ts";
import { sortProblems } from "./facts/problems.ts";
import type { Context } from "./flow/knowledge.ts";
import { earlierAdvice } from "./position/cards.ts";
import { locate } from "./position/locate.ts";
import { readOf } from "./position/shelf.ts";
import { stateOf } from "./position/state.ts";
import { withWork } from "./position/work.ts";
import { feedbackIn, offersOf, takeFeedback } from "./reply/offers.ts";
import { botReply } from "./reply/reply.ts";
import { Wording } from "./reply/wording.ts";
import { RULES } from "./rules.ts";
import { takeStaffPart } from "./staff/staff-part.ts";
import { silence, underStaff } from "./staff/under-staff.ts";

/** One turn. Pure: serving, tests, replay and the terminal chat all come through here. */
export function step(on: Context, stored: Snapshot, given: Event, rules = RULES): Stepped {
  const context = rules.literalProducts ? { ...on, literalProducts: true } : on;
  const { flow } = context.version;
  const { before, event: left, messages } = takeStaffPart(stored, given, rules);
  const wording = new Wording(flow, before.language);
  const feedback = feedbackIn(left);
  const heard =
    left && !feedback ? overhear(flow, before.facts, left, before.with_staff && rules.watchesUnderStaff) : undefined;
  const routeOf = (event: BotEvent | undefined) => (event && !before.with_staff ? askedFor(event) : "diagnose");

  // Facts. What a late button says under staff is kept, and the bot speaks of it when it has the conversation again.
  const sorted =
    heard &&
    (before.with_staff ? { queued: before.queued, event: heard } : sortProblems(flow, before, heard, routeOf(heard)));
  const route = routeOf(sorted?.event);
  const applied = sorted && applyEvent(flow, before, sorted.event, route, rules);

  // Position.
  const standing = locate(context, (applied ?? before).facts);
  const watches = applied && rules.watchesEarlier;
  const { earlier, fallen } = watches
    ? earlierAdvice(context, before, applied.facts, route === "restart")
    : { earlier: before.earlier, fallen: [] };

  // Reply.
  const moment = sorted && applied && { context, rules, wording, before, applied, standing, fallen, ...sorted };
  const reply = !moment
    ? silence(
        wording,
        standing,
        feedback ? takeFeedback(wording, before, standing, feedback) : { snapshot: before, messages },
      )
    : before.with_staff
      ? underStaff(moment)
      : botReply(moment, route);

  const work = withWork(flow, standing, given, reply);
  const snapshot = { ...work.snapshot, earlier, queued: (sorted ?? before).queued };
  const state = stateOf(context, standing, snapshot, reply.question);
  const offers = reply.question ? [] : offersOf(wording, state, snapshot);
  return {
    ...reply,
    offers: offers.length > 0 ? offers : undefined,
    snapshot,
    effects: work.effects,
    state,
    rules: rules.number,
    shelf: readOf(context, before, given, standing),
  };
}

function askedFor(event: BotEvent): Route {
  if (event.type === "reading") return event.reading.route;
  const action = event.type === "action" ? event.action : undefined;
  return action === "back" || action === "restart" || action === "handoff" ? action : "diagnose";
}
