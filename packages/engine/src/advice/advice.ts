import type { Advice, Facts, Snapshot } from "#protocol";
import { gravestEmergency } from "../custody/custody.ts";
import { withoutTrail } from "../facts.ts";
import type { Flow } from "../flow/flow.ts";
import { leadingGuard } from "../flow/guards.ts";
import type { Context, Product } from "../flow/knowledge.ts";
import { columnText } from "../flow/price.ts";
import { clashes, gate, hasRivalries, hasRivals, isStocked, type Situation } from "./gate.ts";
import { abridged, forgettable } from "./laps.ts";
import { isOutdatedBy } from "./outdated-card.ts";
import { sharedFacts } from "./shared-facts.ts";

export const isCardOfThisProblem = ({ problem }: Snapshot, advice: Advice) =>
  advice.problem === problem && advice.by === "card" && !advice.done;

/** The products whose cards stand in the problem under way. */
export const cardIds = (snapshot: Snapshot) =>
  snapshot.advice.flatMap((advice) =>
    advice.stands && isCardOfThisProblem(snapshot, advice) ? advice.product_id : [],
  );

/** What the gate is told of the problem under way, or of the one in which some advice was given. */
export function situationOf({ version }: Context, snapshot: Snapshot, advice?: Advice): Situation {
  const { facts, doubts, custody, earlier } = snapshot;
  const emergency = gravestEmergency(custody) !== undefined;
  // Each doubt may turn out true without the others.
  const doubted = Object.entries(doubts).map(([field, value]) => ({ [field]: value }));
  const maybe = doubted.length > 1 ? [...doubted, doubts] : doubted;
  const own = earlier.find((each) => each.problem === advice?.problem)?.facts;
  const lap = advice?.done && advice.lap?.facts;
  const then = lap || own;
  if (!then) return { facts, maybe, emergency };
  const later = [facts, ...maybe.map((other) => ({ ...facts, ...other }))];
  // Withdrawn advice returns only when the fact against it is corrected, not when the two problems turn out to differ.
  const strict = advice?.stands === false;
  const since = lap ? [...(own ? [own] : []), ...later].map((said) => withoutRetests(version.flow, lap, said)) : later;
  return { facts: then, maybe: since.map((said) => sharedFacts(version.flow, then, said, strict)), emergency };
}

/**
 * A number that a loop asks afresh is a new measurement, and says nothing against what was advised for the last one,
 * unless it sets off a guard. Any other answer may be a danger that was there all along.
 */
function withoutRetests(flow: Flow, lap: Facts, later: Facts): Facts {
  if (leadingGuard(flow, { ...lap, ...later }) !== leadingGuard(flow, lap)) return later;
  const isRetest = (field: string) => forgettable(flow).has(field) && flow.fields.get(field)?.type === "number";
  return Object.fromEntries(Object.entries(later).filter(([field]) => !isRetest(field)));
}

/** The product of some earlier advice, if the gate still lets that advice stand. */
export function stillAdvisable(context: Context, snapshot: Snapshot, advice: Advice): Product | undefined {
  const product = advisableAlone(context, snapshot, advice);
  if (!product || !hasRivals(context, product.id)) return product;
  return clashes(context, product.id, advisedBefore(context, snapshot, advice)) ? undefined : product;
}

/** The products that came first, and so stay if they must never go together with this one. */
function advisedBefore(context: Context, snapshot: Snapshot, advice: Advice): string[] {
  if (isCardOfThisProblem(snapshot, advice)) {
    const cards = cardIds(snapshot);
    const place = cards.indexOf(advice.product_id);
    return [...advisedElsewhere(context, snapshot), ...(place < 0 ? cards : cards.slice(0, place))];
  }
  // Advice that was withdrawn has lost its place.
  if (!advice.stands) return advisedElsewhere(context, snapshot);
  const place = snapshot.advice.findIndex((it) => it.product_id === advice.product_id && it.problem === advice.problem);
  return advisedElsewhere(context, snapshot, snapshot.advice.slice(0, Math.max(0, place)));
}

function advisableAlone(context: Context, snapshot: Snapshot, advice: Advice): Product | undefined {
  const product = gate(context, situationOf(context, snapshot, advice), advice.product_id);
  if (!product || advice.by === "faq") return product;
  return (advice.done || isStocked(product)) && !isCorrected(context, snapshot, advice) ? product : undefined;
}

/**
 * A kept fact is one for all problems, and a fact from outside a loop one for all its laps. So correcting it later takes
 * back an earlier card that was worked out from it.
 */
function isCorrected({ version }: Context, { earlier, facts }: Snapshot, advice: Advice): boolean {
  const own = earlier.find((each) => each.problem === advice.problem)?.facts;
  const lap = advice.done && advice.lap?.facts;
  const then = lap || own;
  if (!then) return false;
  const { flow } = version;
  const lasting = Object.entries(withoutTrail(own ?? facts)).filter(([field]) => lap && !forgettable(flow).has(field));
  const kept = Object.entries(facts).filter(([field]) => flow.fields.get(field)?.keep);
  return isOutdatedBy(version, advice.product_id, then, { ...then, ...Object.fromEntries([...lasting, ...kept]) });
}

/** The products that new advice must not clash with: those of earlier problems, past laps and FAQs, whose advice stands. */
export function advisedElsewhere(context: Context, snapshot: Snapshot, among = snapshot.advice): string[] {
  if (!hasRivalries(context)) return [];
  return among
    .filter((advice) => advice.stands && !isCardOfThisProblem(snapshot, advice))
    .filter((advice) => advisableAlone(context, snapshot, advice))
    .map(({ product_id }) => product_id);
}

/** The products whose advice stands, and would be withdrawn by what the same customer said in a later conversation. */
export function overruledBy(context: Context, snapshot: Snapshot, { facts, custody }: Snapshot): Product[] {
  // Nothing would restore the advice once a doubt is denied, so only what is certain counts.
  const emergencies = custody.emergencies.filter(({ status }) => status === "raised");
  const joined = { ...snapshot, ...nextProblem(snapshot), facts, doubts: {}, custody: { ...custody, emergencies } };
  return joined.advice.flatMap((advice) =>
    stillAdvisable(context, joined, advice) ? [] : (stillAdvisable(context, snapshot, advice) ?? []),
  );
}

/** Whether the customer is owed a turn, because advice must be withdrawn or its instructions have changed. */
export function hasOutdatedAdvice(context: Context, snapshot: Snapshot): boolean {
  return snapshot.advice.some((advice) => {
    if (!advice.stands) return false;
    const product = stillAdvisable(context, snapshot, advice);
    return !product || hasChanged(advice, product, snapshot.language);
  });
}

export const hasChanged = ({ instructions }: Advice, product: Product, language: string) =>
  instructions !== undefined && instructions !== instructionsOf(product, language);

/** A digest of its usage and warnings (FNV-1a), since the engine has no access to `node:crypto`. */
export function instructionsOf(product: Product, language: string): string {
  const text = `${columnText(product, "usage", language) ?? ""}\0${columnText(product, "warnings", language) ?? ""}`;
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Begins the next problem. Withdrawn advice is dropped, since the facts that spoke against it are about to go. */
export function nextProblem(snapshot: Snapshot): Pick<Snapshot, "problem" | "advice" | "earlier"> {
  const advice = snapshot.advice.filter(({ stands }) => stands);
  const earlier = [...snapshot.earlier, { problem: snapshot.problem, facts: abridged(snapshot.facts) }];
  return {
    problem: snapshot.problem + 1,
    advice,
    earlier: earlier.filter(({ problem }) => advice.some((each) => each.problem === problem)),
  };
}
