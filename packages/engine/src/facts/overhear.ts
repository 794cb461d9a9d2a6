import type { Answers, Facts, Route, Update } from "#protocol";
import { fieldsOf, holds } from "../flow/condition.ts";
import type { Flow } from "../flow/flow.ts";
import { misfit } from "../flow/misfit.ts";
import { collectedFields, isEmergency } from "../flow/steps.ts";
import type { BotEvent } from "./bot-event.ts";
import { factOf, withAnswers } from "./facts.ts";
import { typed } from "./revise.ts";

/**
 * Words that were meant for staff, or typed into a box, are no answer to the bot. Of their reading it takes only what
 * sets off a guard or makes a product unsafe, so a misreading there can never lead to a recommendation.
 */
export function overhear(flow: Flow, facts: Facts, event: BotEvent, underStaff: boolean): BotEvent {
  if (event.type === "reading" && underStaff) return readingOf(warningsIn(flow, facts, event.reading.updates).updates);
  if (event.type !== "answers" || !event.reading) return event;
  const { updates, alarms } = warningsIn(flow, facts, event.reading.updates);
  if (updates.length === 0) return event;
  // A doubt that the customer has denied once must not keep their name out for ever.
  const isCry = alarms.some(({ field, certain }) => certain || factOf(facts, field) === undefined);
  return { ...readingOf(updates), answers: isCry ? withoutCry(flow, event.answers) : event.answers };
}

export const readingOf = (updates: readonly Update[], route: Route = "diagnose") =>
  ({ type: "reading", reading: { route, updates, refused: [], faq_id: null, product_id: null } }) as const;

/** Of `updates`, those that set off a guard or make a product unsafe. `alarms` are the former. */
export function warningsIn(
  flow: Flow,
  facts: Facts,
  updates: readonly Update[],
): { updates: Update[]; alarms: Update[] } {
  const said = updates.flatMap((update) => {
    const field = flow.fields.get(update.field);
    return field ? [[field.name, typed(field, factOf(facts, field.name), update)] as const] : [];
  });
  const after = withAnswers(facts, Object.fromEntries(said));
  const guarded = flow.guards
    .filter((guard) => holds(guard.when, after) && (isEmergency(flow, guard) || !holds(guard.when, facts)))
    .flatMap(({ when }) => fieldsOf(when));
  const unsafe = flow.safety
    .filter(({ onlyIf }) => holds(onlyIf, facts) && !holds(onlyIf, after))
    .flatMap(({ onlyIf }) => fieldsOf(onlyIf));
  const among = (fields: string[]) => updates.filter(({ field }) => fields.includes(field));
  return { updates: among([...guarded, ...unsafe]), alarms: among(guarded) };
}

/** A call for help is nobody's name or number. As a description of the problem, it stays. */
function withoutCry(flow: Flow, answers: Answers): Answers {
  const kept = Object.entries(answers).filter(([name, value]) => {
    const field = flow.fields.get(name);
    return field?.type !== "text" || !(collectedFields(flow).has(name) || misfit(field, value));
  });
  return Object.fromEntries(kept);
}
