import type { Effect, Route, Snapshot } from "#protocol";
import { confirmation } from "../facts/doubts.ts";
import { isUrgent } from "../flow/steps.ts";
import { productIds } from "../position/locate.ts";
import { isForStaff, leftForStaff } from "../staff/for-staff.ts";
import { acknowledge } from "./acknowledge.ts";
import { alarmOf, emergencyLine, guardIsNew, precaution, unreadLine } from "./emergency.ts";
import { linesAt, withdrawal } from "./lines.ts";
import type { Moment, Reply } from "./moment.ts";
import { problemInWords } from "./offers.ts";
import { patience } from "./patience.ts";
import { questionOf } from "./question.ts";
import { type Remarks, ROUTE_REMARKS } from "./routes.ts";

/** All that the bot says about an event, and what it then remembers. `asked` is the route that the customer chose. */
export function botReply(moment: Moment, asked: Route): Reply {
  const { rules, wording, before, event, applied, standing } = moment;
  const { flow } = wording;
  const { facts, doubts, results, evidence } = applied;

  const confirming = confirmation(flow, facts, doubts);
  const guarded = guardWins(moment) || confirming?.guard !== undefined;
  const route = !guarded ? asked : standing.handoff === null ? "diagnose" : "handoff";
  const forStaff = isForStaff(moment, route);
  const remarks = remarksOn(moment, route, forStaff, guarded);
  const held = patience(moment, route, remarks.miss ?? false);
  const { alarm, raised } = alarmOf(moment, confirming);
  const { warned, warning } = forStaff || event.type === "answers" ? precaution(moment) : { ...before, warning: [] };

  const lines = linesAt(moment, held.aside);
  const said = new Set(route === "restart" ? [] : before.said);
  // Until a doubted guard or safety fact is settled, only a hand-off is news. A doubted guard also leaves no card.
  const bare = rules.doubtAlarms && confirming?.guard !== undefined;
  const told = confirming?.blocks
    ? lines.filter((line) => line.effect || (said.has(line.key) && !(bare && line.cards)))
    : lines;
  const news = told.filter((line) => !said.has(line.key));
  const repeated =
    guarded && event.type === "reading" ? told.filter((line) => line.effect?.urgent && said.has(line.key)) : [];
  const product_ids = productIds(standing).filter(
    (id) => !confirming?.blocks || (!bare && before.product_ids.includes(id)),
  );

  const left = leftForStaff(moment, forStaff || route === "handoff");
  const calls = news.flatMap((line) => line.effect ?? []);
  if (!before.needs_human && !calls.some(isCall)) {
    const reason = route === "handoff" ? (standing.handoff ?? "customer_request") : left.length > 0 && "follow_up";
    if (reason) calls.push({ type: "handoff", reason, urgent: route === "handoff" && isUrgent(standing.node) });
  }

  const snapshot: Snapshot = {
    ...before,
    ...{ facts, doubts, results, evidence, product_ids, alarm, warned },
    feedback: route === "restart" ? undefined : before.feedback,
    ...held,
    said: told.map((line) => line.key),
    needs_human: before.needs_human || calls.some(isCall),
    urgent: before.urgent || calls.some(({ urgent }) => urgent),
    unread: before.unread || event.type === "unread",
  };
  const question = questionOf(wording, standing, snapshot, confirming);
  const leaves = before.aside !== null && held.aside === null && event.type === "action" && route !== "restart";
  const messages = [
    ...(event.type === "start" && flow.greeting ? [wording.say(flow.greeting, standing.view)] : []),
    ...(leaves && standing.handoff === null ? [wording.notice("handoff_left")] : []),
    ...(remarks.first ?? []),
    ...warning,
    ...acknowledge(wording, applied),
    ...(moment.deferred ? [wording.notice("queued", { problem: problemInWords(wording, moment.deferred) })] : []),
    ...withdrawal(moment, product_ids, route === "restart" ? [] : before.product_ids),
    ...[...news, ...repeated].flatMap((line) => line.messages()),
    ...(remarks.last ?? []),
    ...(event.type === "unread" ? [] : emergencyLine(moment, confirming)),
  ];
  if (question) {
    const { text, markup, field, image, alt } = question;
    messages.push({ role: "bot", kind: "text", text, markup, field, ...(image && { image, alt }) });
  } else if (messages.length === warning.length && !["result", "resume", "shelf"].includes(event.type))
    messages.push(wording.notice(standing.handoff || held.aside || left.length > 0 ? "collected" : "nothing_new"));
  // A call says by itself that there is something to look at.
  const effects = [...calls, ...raised, ...left.filter(({ type }) => type === "contact" || !calls.some(isCall))];
  return { snapshot, messages, effects, question, route };
}

const isCall = ({ type }: Effect) => type === "handoff";

/** A guard takes the turn that sets it off. An emergency takes every typed turn for as long as it holds. */
const guardWins = (moment: Moment) =>
  guardIsNew(moment) ||
  (moment.standing.position.guard !== null && moment.event.type === "reading" && isUrgent(moment.standing.node));

function remarksOn(moment: Moment, route: Route, forStaff: boolean, guarded: boolean): Remarks {
  const { wording, event } = moment;
  if (forStaff) return { first: [wording.notice("passed_on")] };
  if (event.type === "unread") return { first: [wording.notice("model_unavailable"), ...unreadLine(moment)] };
  return guarded ? {} : ROUTE_REMARKS[route](moment);
}
