import { type Context, compute, computedShownAt, type Flow, type Wording, walk, withUsed } from "#engine";
import type { Facts, Message, Value, Working } from "#protocol";
import type { Problem } from "../history/problems.ts";
import { inPlaceOfText, lastLedBack } from "./advice.ts";
import { standingCards, stepsOnPath } from "./cards.ts";

type Given = { readonly name: string; readonly value?: Value };

const keyOf = ({ name, value }: Given) => `${value} ${name}`;

/**
 * One problem's messages, without the texts that still give a dose which no longer holds: that of a card which a later
 * one has replaced, and any step or answer that repeated it while the product stood. What is said of it after that may
 * be the reason why it went.
 */
export function withoutLostDoses(
  context: Context,
  wording: Wording,
  { turns, facts }: Problem,
  shown: readonly Message[],
) {
  const { flow } = wording;
  const told = turns.flatMap(({ messages }) =>
    messages.flatMap(({ products = [], workings = [] }) =>
      dosesIn(flow, workings).flatMap((dose) => products.map(({ id }) => ({ id, key: keyOf(dose) }))),
    ),
  );
  if (told.length === 0) return shown;
  const holding = dosesThatHold(context, facts, shown);
  const lost = told.filter(({ key }) => !holding.has(key));
  const advisedThen = turns.flatMap(({ messages, envelope }) => messages.map(() => envelope.product_ids));
  const done = shown.flatMap(({ products = [] }) => products.flatMap((card) => (card.done ? card.id : [])));
  const ledBack = lastLedBack(turns);
  const isPast = turns.flatMap(({ turn, messages }) => messages.map(() => turn <= ledBack));
  return shown.map((message, at) => {
    if (message.urgent || standingCards(message).length > 0) return message;
    const isLost = (given: Given) => lost.some(({ id, key }) => key === keyOf(given) && advisedThen[at]?.includes(id));
    const report = message.report?.filter(({ field, value }) => !isLost({ name: field, value }));
    const rest = report ? { ...message, report } : message;
    if (!message.workings?.some(isLost)) return rest;
    const isDone = isPast[at] && done.some((id) => advisedThen[at]?.includes(id));
    return {
      ...inPlaceOfText(wording, rest, isDone ? "advice_done" : "advice_withdrawn"),
      withdrawn: true,
      ...(isDone && { done: true }),
    };
  });
}

/** The values that the workings end in. One that only leads to them, such as a volume, is no advice. */
function dosesIn(flow: Flow, workings: readonly Working[]): Working[] {
  const used = workings.flatMap(({ name }) => flow.computed?.get(name)?.operands ?? []).map(({ name }) => name);
  return workings.filter(({ name, value }) => value !== undefined && !used.includes(name));
}

/** What the steps that are on the path now, and whose products all stand, show or use. */
function dosesThatHold(context: Context, facts: Facts, shown: readonly Message[]): Set<string> {
  const { flow } = context.version;
  const { values } = walk(flow, facts);
  const standing = shown.filter(({ workings }) => workings).flatMap((it) => standingCards(it).map(({ id }) => id));
  const steps = stepsOnPath(context, facts, shown).filter(({ selector, products }) =>
    selector ? standing.some((id) => products.includes(id)) : products.every((id) => standing.includes(id)),
  );
  const doses = [...withUsed(steps.flatMap((step) => computedShownAt(flow, step)))];
  return new Set(doses.map((dose) => keyOf({ name: dose.name, value: compute(dose, values) })));
}
