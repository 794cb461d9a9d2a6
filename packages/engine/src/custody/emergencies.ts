import type { Custody, Emergency, Facts, Update } from "#protocol";
import type { Applied } from "../facts/apply-event.ts";
import { factOf, sameValue, UNSURE } from "../facts/facts.ts";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow, HandoffNode } from "../flow/flow.ts";
import { isAlarming, urgentNodes } from "../flow/guards.ts";
import { isHandoff } from "../flow/steps.ts";
import { type Hazard, hazardsIn } from "../position/hazards.ts";
import { nodeOf, type Position, walk } from "../position/walk.ts";
import { type CustodyEvent, transition } from "./custody.ts";

/** A way to an emergency, by the facts or by the doubts. */
type Cause = Pick<Hazard, "fields"> & { readonly reason: string };

export interface Watched {
  readonly custody: Custody;
  /** Those that this turn doubted or raised, each of which speaks and calls staff. */
  readonly opened: readonly Emergency[];
}

/** Opens an emergency for each way to one that newly holds or is in doubt, and ends those that the customer denies. */
export function watchEmergencies(flow: Flow, before: Custody, applied: Applied, updates: readonly Update[]): Watched {
  const { facts, doubts, answers } = applied;
  const said = [...Object.keys(answers), ...updates.map(({ field }) => field)];
  const holding = hazardsIn(flow, facts).map(causeOf);
  const opened: Emergency[] = [];
  let custody = before;
  const open = (status: Emergency["status"], cause: Cause, known: Facts, was: Emergency | undefined) => {
    const emergency = { status, reason: cause.reason, causes: causesAmong(cause.fields, known, said) };
    custody = transition(custody, { type: "emergency", emergency, was });
    opened.push(emergency);
  };

  for (const emergency of before.emergencies) {
    if (holding.some((cause) => isOf(emergency, cause))) continue;
    const event = whenGone(flow, emergency, applied);
    if (event) custody = transition(custody, event);
    if (event?.type === "emergency" && event.emergency.status !== emergency.status) opened.push(event.emergency);
  }
  // The first in order is opened last, so that it is the one that leads.
  for (const cause of holding.toReversed()) {
    const was = custody.emergencies.find((it) => isOf(it, cause));
    const isSaidAgain = was?.status === "resolved" && cause.fields.some((field) => said.includes(field));
    if (!was || was.status === "doubted" || isSaidAgain) open("raised", cause, facts, was);
    else if (!isAffirmed(was, facts)) {
      // It still holds, by another fact or another value than the one that raised it.
      const emergency = { ...was, causes: causesAmong(cause.fields, facts, []) };
      custody = transition(custody, { type: "emergency", emergency, was });
    }
  }
  // One doubt must not hide what another would lead to by itself.
  const alone = Object.entries(doubts).map(([field, value]) => ({ [field]: value }));
  for (const cause of [doubts, ...(alone.length > 1 ? alone : [])].flatMap((some) => fearedBy(flow, facts, some))) {
    const isNews = cause.fields.some((field) => said.includes(field));
    if (isNews && !custody.emergencies.some((it) => isOf(it, cause))) open("doubted", cause, doubts, undefined);
  }
  if (opened.some(({ status }) => status === "raised"))
    custody = transition(custody, { type: "called", call: "standing" });
  return { custody, opened };
}

const causeOf = ({ node, fields }: Hazard): Cause => ({ reason: node.reason, fields });

const isAffirmed = ({ status, causes }: Emergency, facts: Facts) =>
  status !== "doubted" && Object.entries(causes).every(([field, value]) => sameValue(factOf(facts, field), value));

function isOf({ reason, causes }: Emergency, cause: Cause): boolean {
  const own = Object.keys(causes);
  return reason === cause.reason && (own.length === 0 || own.some((field) => cause.fields.includes(field)));
}

/** What a denial must be about: a yes before anything else, so that correcting a detail does not deny the harm. */
function causesAmong(fields: readonly string[], known: Facts, said: readonly string[]): Facts {
  const preferences = [
    (field: string) => factOf(known, field) === true,
    (field: string) => said.includes(field),
    (field: string) => factOf(known, field) === false,
  ];
  const chosen = preferences.reduce(
    (all, isPreferred) => (all.some(isPreferred) ? all.filter(isPreferred) : all),
    fields,
  );
  return Object.fromEntries(Object.entries(known).filter(([field]) => chosen.includes(field)));
}

/** What becomes of an emergency that the facts do not show. Going back, forgetting and "I don't know" deny nothing. */
function whenGone(flow: Flow, emergency: Emergency, { facts, answers }: Applied): CustodyEvent | undefined {
  const over = { type: "emergency_over", emergency } as const;
  const causes = Object.entries(emergency.causes);
  if (emergency.status === "resolved" || causes.length === 0) return over;
  const isDenied = ([field, value]: (typeof causes)[number]) => {
    const answer = factOf(answers, field);
    // A text or a photo has no opposite, so taking it back is the only way to deny it.
    const hasOpposite = !["text", "photo"].includes(flow.fields.get(field)?.type ?? "");
    if (answer === undefined || (hasOpposite && (answer === null || answer === UNSURE))) return false;
    return !sameValue(answer, value);
  };
  const left = causes.filter((cause) => !isDenied(cause));
  const isAllAnswered = left.every(([field, value]) => sameValue(factOf(facts, field), value));
  if (left.length < causes.length) {
    const rest = { ...emergency, causes: Object.fromEntries(left) };
    return isAllAnswered ? over : { type: "emergency", emergency: rest, was: emergency };
  }
  if (emergency.status !== "doubted" || !isAllAnswered) return undefined;
  // It is confirmed. Its guard now speaks for itself, unless going back has taken away some other fact that it reads.
  const isLost = walk(flow, facts).guard === null && nodeFor(flow, emergency);
  return isLost ? { type: "emergency", emergency: { ...emergency, status: "raised" }, was: emergency } : over;
}

/** The ways to an emergency that would hold, if the doubts turned out true. */
function fearedBy(flow: Flow, facts: Facts, doubts: Facts): Cause[] {
  if (Object.keys(doubts).length === 0) return [];
  const feared = { ...facts, ...doubts };
  const hazards = hazardsIn(flow, feared);
  // Such a guard asks more before it knows, or is of a flow that marks nothing as urgent.
  const unproven = flow.guards.flatMap((guard, index) => {
    const isFeared = isAlarming(flow, guard) && holds(guard.when, feared) && !holds(guard.when, facts);
    if (!isFeared || hazards.some(({ position }) => position.guard === index)) return [];
    const target = nodeOf(flow, guard.to);
    return { reason: isHandoff(target) ? target.reason : target.id, fields: fieldsOf(guard.when) };
  });
  return [...hazards.map(causeOf), ...unproven].flatMap(({ reason, fields }) => {
    const doubted = fields.filter((field) => factOf(doubts, field) !== undefined);
    return doubted.length > 0 ? { reason, fields: doubted } : [];
  });
}

const nodeFor = (flow: Flow, { reason }: Emergency): HandoffNode | undefined =>
  urgentNodes(flow).find((node) => node.reason === reason);

/** The walk to an emergency's hand-off. Where the facts no longer show the way, it is that node alone. */
export function wayTo(flow: Flow, facts: Facts, emergency: Emergency): Position | undefined {
  const hazard = hazardsIn(flow, { ...facts, ...emergency.causes }).find((each) => isOf(emergency, causeOf(each)));
  const node = nodeFor(flow, emergency);
  return (
    hazard?.position ??
    (node && { stop: "ended", node, path: [node.id], taken: [], laps: [], guard: null, outcomes: {} })
  );
}

/** Where the conversation stands: at the latest emergency that the facts affirm, else where the walk leads. */
export function positionOf(flow: Flow, facts: Facts, { emergencies }: Custody): Position {
  const latest = emergencies.findLast((emergency) => isAffirmed(emergency, facts));
  return (latest && wayTo(flow, facts, latest)) ?? walk(flow, facts);
}
