import { absorb } from "./absorb.ts";
import { acknowledge } from "./acknowledge.ts";
import { type Moment, type Reply, ROUTE_REPLIES } from "./dispatch.ts";
import { type Confirmation, confirmation } from "./doubts.ts";
import { difference } from "./facts.ts";
import type { FlowNode } from "./flow.ts";
import { locate, productIds } from "./locate.ts";
import type { Message } from "./message.ts";
import { narrate } from "./narrate.ts";
import { collected, questionOf } from "./question.ts";
import type { Route } from "./reading.ts";
import type { Event, Snapshot, Stage } from "./snapshot.ts";
import { type Stepped, stateOf } from "./state.ts";
import { Voice } from "./voice.ts";
import { nodeOf, walk } from "./walk.ts";

const MISSES_BEFORE_HANDOFF = 3;

/** The bot's turn: takes in what the customer did, and says all that follows from it. */
export function respond(stage: Stage, before: Snapshot, event: Event): Stepped {
  const { flow } = stage.version;
  const voice = new Voice(flow, before.language);
  const asked = routeOf(event);
  const absorbed = absorb(flow, before, event, asked);
  const { facts, undo, doubts, results, evidence } = absorbed;
  const place = locate(stage, facts);
  const moment: Moment = { stage, voice, before, event, absorbed, place };

  const confirming = confirmation(flow, facts, doubts);
  const guarded = guardWins(moment) || confirming?.guard !== undefined;
  const route = !guarded ? asked : place.handoff === null ? "diagnose" : "handoff";
  const reply = event.type === "unread" ? unreadReply(moment) : guarded ? {} : ROUTE_REPLIES[route](moment);
  const { misses, aside } = patience(moment, route, reply);

  const lines = narrate({ voice, place, facts, results, evidence, emergencyText: stage.emergencyText }, aside);
  const said = new Set(route === "restart" ? [] : before.said);
  // Until a doubted guard or safety fact is settled, only a hand-off is news.
  const told = confirming?.blocks ? lines.filter((line) => line.effect || said.has(line.key)) : lines;
  const news = told.filter((line) => !said.has(line.key));
  const repeated =
    guarded && event.type === "reading" ? told.filter((line) => line.effect?.urgent && said.has(line.key)) : [];
  const product_ids = productIds(place).filter((id) => !confirming?.blocks || before.product_ids.includes(id));

  const effects = news.flatMap((line) => line.effect ?? []);
  if (route === "handoff" && !effects.some(({ type }) => type === "handoff") && !before.needs_human) {
    effects.push({ type: "handoff", reason: place.handoff ?? "customer_request", urgent: isUrgent(place.node) });
  }

  const snapshot: Snapshot = {
    ...before,
    facts,
    undo,
    doubts,
    results,
    evidence,
    misses,
    aside,
    product_ids,
    said: told.map((line) => line.key),
    needs_human: before.needs_human || effects.some(({ type }) => type === "handoff"),
    urgent: before.urgent || effects.some(({ urgent }) => urgent),
    unread: before.unread || event.type === "unread",
  };
  const question = questionOf(voice, place, snapshot, confirming);
  const messages = [
    ...(event.type === "start" && flow.greeting ? [voice.say(flow.greeting, place.view)] : []),
    ...(reply.first ?? []),
    ...acknowledge(voice, absorbed),
    ...(route === "restart" ? [] : withdrawal(moment, product_ids)),
    ...[...news, ...repeated].flatMap((line) => line.messages()),
    ...(reply.last ?? []),
    ...(event.type === "unread" ? [] : emergencyLine(moment, confirming)),
  ];
  if (question)
    messages.push({ role: "bot", kind: "text", text: question.text, markup: question.markup, field: question.field });
  else if (messages.length === 0 && event.type !== "result")
    messages.push(voice.notice(place.handoff || aside ? "collected" : "nothing_new"));
  return { snapshot, messages, effects, question, route, state: stateOf(stage, place, snapshot, question) };
}

function routeOf(event: Event): Route {
  if (event.type === "reading") return event.reading.route;
  return event.type === "action" && event.action !== "retry" ? event.action : "diagnose";
}

const isUrgent = (node: FlowNode) => node.kind === "handoff" && node.urgent;

/** A guard takes the turn that sets it off. An emergency takes every typed turn for as long as it holds. */
function guardWins({ stage, before, event, place }: Moment): boolean {
  const { guard } = place.position;
  if (guard === null) return false;
  return (event.type === "reading" && isUrgent(place.node)) || walk(stage.version.flow, before.facts).guard !== guard;
}

/** Counts misses, and begins or ends a hand-off that the walk did not make. */
function patience(moment: Moment, route: Route, reply: Reply): Pick<Snapshot, "misses" | "aside"> {
  const { voice, before, event, absorbed, place } = moment;
  if (place.handoff !== null) return { misses: 0, aside: null };
  if (route === "handoff") return { misses: 0, aside: "customer_request" };

  const contact = collected(voice, place);
  const changed = Object.keys(difference(before.facts, absorbed.facts));
  const resumes =
    event.type === "action" ||
    route === "restart" ||
    route === "back" ||
    (event.type !== "result" && changed.some((name) => !contact.includes(name)));
  if (before.aside !== null && !resumes) return { misses: 0, aside: before.aside };

  const progress = resumes || changed.length > 0 || route === "faq";
  const misses = (progress ? 0 : before.misses) + (reply.miss ? 1 : 0);
  return misses >= MISSES_BEFORE_HANDOFF ? { misses: 0, aside: "not_understood" } : { misses, aside: null };
}

/** Nobody has read these words, so they may have been a call for help. */
function unreadReply({ stage: { emergencyText }, voice, place }: Moment): Reply {
  const line = emergencyText ? [voice.say(emergencyText, place.view, { kind: "notice", code: "emergency_line" })] : [];
  return { first: [voice.notice("model_unavailable"), ...line] };
}

function emergencyLine({ stage, voice, place }: Moment, confirming: Confirmation | undefined): Message[] {
  if (!confirming?.guard) return [];
  const target = nodeOf(voice.flow, confirming.guard.to);
  // Where a flow marks its emergencies, its other guards are not among them.
  if (!isUrgent(target) && voice.flow.guards.some(({ to }) => isUrgent(nodeOf(voice.flow, to)))) return [];
  const text = stage.emergencyText ?? (target.kind === "handoff" ? target.text : undefined);
  return text ? [voice.say(text, place.view, { kind: "notice", code: "emergency", urgent: true })] : [];
}

function withdrawal({ stage, voice, before }: Moment, standing: readonly string[]): Message[] {
  const product_ids = before.product_ids.filter((id) => !standing.includes(id));
  if (product_ids.length === 0) return [];
  const names = product_ids.map((id) => voice.plain(stage.version.knowledge.products.get(id)?.name ?? { und: id }));
  return [voice.notice("withdrawn", { products: names.join(", ") }, { product_ids })];
}
