import type { Message, Route, Snapshot, Stepped } from "#protocol";
import type { Applied } from "../facts/apply-event.ts";
import { type Confirmation, confirmation } from "../facts/doubts.ts";
import { difference } from "../facts/facts.ts";
import type { Flow } from "../flow/flow.ts";
import type { Context } from "../flow/knowledge.ts";
import { isHandoff, isUrgent } from "../flow/steps.ts";
import type { Standing } from "../position/locate.ts";
import { productIds } from "../position/locate.ts";
import { isGone } from "../position/shelf.ts";
import { nodeOf, walk } from "../position/walk.ts";
import { acknowledge } from "./acknowledge.ts";
import { linesAt } from "./lines.ts";
import { collected, questionOf } from "./question.ts";
import { type Moment, type Remarks, ROUTE_REMARKS } from "./routes.ts";
import { Wording } from "./wording.ts";

const MISSES_BEFORE_HANDOFF = 3;

type Reply = Omit<Stepped, "state" | "rules">;

/** All that the bot says about an event, and what it then remembers. `asked` is the route that the customer chose. */
export function botReply(turn: Omit<Moment, "wording">, asked: Route): Reply {
  const { context, before, event, applied, standing } = turn;
  const { flow } = context.version;
  const { facts, undo, doubts, results, evidence } = applied;
  const wording = new Wording(flow, before.language);
  const moment: Moment = { ...turn, wording };

  const confirming = confirmation(flow, facts, doubts);
  const guarded = guardWins(moment) || confirming?.guard !== undefined;
  const route = !guarded ? asked : standing.handoff === null ? "diagnose" : "handoff";
  const remarks = event.type === "unread" ? unreadRemarks(moment) : guarded ? {} : ROUTE_REMARKS[route](moment);
  const { misses, aside } = patience(moment, route, remarks);

  const lines = linesAt({ wording, standing, facts, results, evidence, context }, aside);
  const said = new Set(route === "restart" ? [] : before.said);
  // Until a doubted guard or safety fact is settled, only a hand-off is news.
  const told = confirming?.blocks ? lines.filter((line) => line.effect || said.has(line.key)) : lines;
  const news = told.filter((line) => !said.has(line.key));
  const repeated =
    guarded && event.type === "reading" ? told.filter((line) => line.effect?.urgent && said.has(line.key)) : [];
  const product_ids = productIds(standing).filter((id) => !confirming?.blocks || before.product_ids.includes(id));

  const effects = news.flatMap((line) => line.effect ?? []);
  if (route === "handoff" && !effects.some(({ type }) => type === "handoff") && !before.needs_human) {
    effects.push({ type: "handoff", reason: standing.handoff ?? "customer_request", urgent: isUrgent(standing.node) });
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
  const question = questionOf(wording, standing, snapshot, confirming);
  const messages = [
    ...(event.type === "start" && flow.greeting ? [wording.say(flow.greeting, standing.view)] : []),
    ...(remarks.first ?? []),
    ...acknowledge(wording, applied),
    ...(route === "restart" ? [] : withdrawal(moment, product_ids)),
    ...[...news, ...repeated].flatMap((line) => line.messages()),
    ...(remarks.last ?? []),
    ...(event.type === "unread" ? [] : emergencyLine(moment, confirming)),
  ];
  if (question)
    messages.push({ role: "bot", kind: "text", text: question.text, markup: question.markup, field: question.field });
  else if (messages.length === 0 && !["result", "resume", "shelf"].includes(event.type))
    messages.push(wording.notice(standing.handoff || aside ? "collected" : "nothing_new"));
  return { snapshot, messages, effects, question, route };
}

/** A turn in which the bot says nothing. */
export function silence(
  flow: Flow,
  before: Snapshot,
  applied: Applied | undefined,
  standing: Standing,
  messages: readonly Message[] = [],
): Reply {
  const { facts, undo, results, evidence } = applied ?? before;
  const snapshot = applied ? { ...before, facts, undo, results, evidence } : before;
  if (before.with_staff) return { snapshot, messages, effects: [], question: null, route: "handoff" };
  const question = questionOf(
    new Wording(flow, before.language),
    standing,
    before,
    confirmation(flow, facts, before.doubts),
  );
  return { snapshot, messages, effects: [], question, route: "diagnose" };
}

/** Under staff the bot says only this: a card that no longer holds must not stand until they hand back. */
export function takeBack(context: Context, before: Snapshot): Reply {
  const gone = before.product_ids.filter((id) => isGone(context, id));
  const product_ids = before.product_ids.filter((id) => !gone.includes(id));
  const said = before.said.filter((key) => !gone.some((id) => key.includes(JSON.stringify(id))));
  const messages = withdrawal(
    { context, before, wording: new Wording(context.version.flow, before.language) },
    product_ids,
  );
  return { snapshot: { ...before, product_ids, said }, messages, effects: [], question: null, route: "handoff" };
}

/** A guard takes the turn that sets it off. An emergency takes every typed turn for as long as it holds. */
function guardWins({ context, before, event, standing }: Moment): boolean {
  const { guard } = standing.position;
  if (guard === null) return false;
  return (
    (event.type === "reading" && isUrgent(standing.node)) || walk(context.version.flow, before.facts).guard !== guard
  );
}

/** Counts misses, and begins or ends a hand-off that the walk did not make. */
function patience(moment: Moment, route: Route, remarks: Remarks): Pick<Snapshot, "misses" | "aside"> {
  const { wording, before, event, applied, standing } = moment;
  if (standing.handoff !== null) return { misses: 0, aside: null };
  if (route === "handoff") return { misses: 0, aside: "customer_request" };

  const contact = collected(wording, standing);
  const changed = Object.keys(difference(before.facts, applied.facts));
  const resumes =
    event.type === "action" ||
    event.type === "resume" ||
    route === "restart" ||
    route === "back" ||
    (event.type !== "result" && changed.some((name) => !contact.includes(name)));
  if (before.aside !== null && !resumes) return { misses: 0, aside: before.aside };

  const progress = resumes || changed.length > 0 || route === "faq";
  const misses = (progress ? 0 : before.misses) + (remarks.miss ? 1 : 0);
  return misses >= MISSES_BEFORE_HANDOFF ? { misses: 0, aside: "not_understood" } : { misses, aside: null };
}

/** Nobody has read these words, so they may have been a call for help. */
function unreadRemarks({ context: { emergencyText }, wording, standing }: Moment): Remarks {
  const line = emergencyText
    ? [wording.say(emergencyText, standing.view, { kind: "notice", code: "emergency_line" })]
    : [];
  return { first: [wording.notice("model_unavailable"), ...line] };
}

function emergencyLine({ context, wording, standing }: Moment, confirming: Confirmation | undefined): Message[] {
  if (!confirming?.guard) return [];
  const target = nodeOf(wording.flow, confirming.guard.to);
  // Where a flow marks its emergencies, its other guards are not among them.
  if (!isUrgent(target) && wording.flow.guards.some(({ to }) => isUrgent(nodeOf(wording.flow, to)))) return [];
  const text = context.emergencyText ?? (isHandoff(target) ? target.text : undefined);
  return text ? [wording.say(text, standing.view, { kind: "notice", code: "emergency", urgent: true })] : [];
}

function withdrawal(
  { context, wording, before }: Pick<Moment, "context" | "wording" | "before">,
  kept: readonly string[],
): Message[] {
  const product_ids = before.product_ids.filter((id) => !kept.includes(id));
  if (product_ids.length === 0) return [];
  const names = product_ids.map((id) => wording.plain(context.version.knowledge.products.get(id)?.name ?? { und: id }));
  return [wording.notice("withdrawn", { products: names.join(", ") }, { product_ids })];
}
