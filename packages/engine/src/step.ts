import type { Event, Route, Snapshot, Stepped } from "#protocol";
import { applyEvent } from "./facts/apply-event.ts";
import type { BotEvent } from "./facts/bot-event.ts";
import { overhear } from "./facts/overhear.ts";
import type { Context } from "./flow/knowledge.ts";
import { locate } from "./position/locate.ts";
import { readOf } from "./position/shelf.ts";
import { stateOf } from "./position/state.ts";
import { withWork } from "./position/work.ts";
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
  const event = left && overhear(flow, before.facts, left, before.with_staff && rules.watchesUnderStaff);

  // Facts. What a late button says under staff is kept, and the bot speaks of it when it has the conversation again.
  const route = event && !before.with_staff ? routeOf(event) : "diagnose";
  const applied = event && applyEvent(flow, before, event, route, rules);

  // Position.
  const standing = locate(context, (applied ?? before).facts);

  // Reply.
  const wording = new Wording(flow, before.language);
  const moment = event && applied && { context, rules, wording, before, event, applied, standing };
  const reply = !moment
    ? silence(wording, before, standing, messages)
    : before.with_staff
      ? underStaff(moment)
      : botReply(moment, route);

  const { snapshot, effects } = withWork(flow, standing, given, reply);
  const state = stateOf(context, standing, snapshot, reply.question);
  return { ...reply, snapshot, effects, state, rules: rules.number, shelf: readOf(context, before, given, standing) };
}

function routeOf(event: BotEvent): Route {
  if (event.type === "reading") return event.reading.route;
  return event.type === "action" && event.action !== "retry" ? event.action : "diagnose";
}
