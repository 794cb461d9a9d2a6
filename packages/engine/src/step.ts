import type { Event, Message, Route, Snapshot, Stepped } from "#protocol";
import { applyEvent, type BotEvent } from "./facts/apply-event.ts";
import type { Context } from "./flow/knowledge.ts";
import { locate } from "./position/locate.ts";
import { readOf } from "./position/shelf.ts";
import { stateOf } from "./position/state.ts";
import { withWork } from "./position/work.ts";
import { botReply, silence, takeBack } from "./reply/reply.ts";
import { RULES, type Rules } from "./rules.ts";

/** One turn. Pure: serving, tests, replay and the terminal chat all come through here. */
export function step(on: Context, stored: Snapshot, given: Event, rules = RULES): Stepped {
  const context = rules.literalProducts ? { ...on, literalProducts: true } : on;
  const { flow } = context.version;
  const { before, event, messages } = takeStaffPart(stored, given, rules);

  // Facts. What a late button says under staff is kept, and the bot speaks of it when it has the conversation again.
  const route = event && !before.with_staff ? routeOf(event) : "diagnose";
  const applied = event && applyEvent(flow, before, event, route);

  // Position.
  const standing = locate(context, (applied ?? before).facts);

  // Reply.
  const reply =
    event && applied && !before.with_staff
      ? botReply({ context, before, event, applied, standing }, route)
      : event?.type === "shelf"
        ? takeBack(context, before)
        : silence(flow, before, applied, standing, messages);

  const { snapshot, effects } = withWork(flow, standing, given, reply);
  const state = stateOf(context, standing, snapshot, reply.question);
  return { ...reply, snapshot, effects, state, rules: rules.number, shelf: readOf(context, before, given, standing) };
}

/** Does what staff did, and gives the event that is left for the bot, if any. */
function takeStaffPart(
  before: Snapshot,
  event: Event,
  { handBack }: Rules,
): { before: Snapshot; event?: BotEvent; messages?: Message[] } {
  if (event.type === "to_staff") return { before };
  if (event.type !== "staff") return { before, event };
  const { action, text = "" } = event;
  if (action === "takeover") return { before: { ...before, with_staff: true } };
  if (action === "reply") return { before, messages: [{ role: "staff", kind: "text", text }] };
  const settled = action === "resolve" ? { ...before, needs_human: false, urgent: false, unread: false } : before;
  return before.with_staff ? { before: { ...settled, with_staff: false }, event: handBack } : { before: settled };
}

function routeOf(event: BotEvent): Route {
  if (event.type === "reading") return event.reading.route;
  return event.type === "action" && event.action !== "retry" ? event.action : "diagnose";
}
