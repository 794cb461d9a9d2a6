import type { Answers, Facts, Route, Snapshot, TaskResult, Update, Value } from "#protocol";
import { difference, factOf, sameValue, UNSURE, withAnswers } from "../facts.ts";
import type { AskNode, Flow } from "../flow/flow.ts";
import { customerFacts, isCustomers, isQuestion, tasksByField } from "../flow/steps.ts";
import { isMonth } from "../flow/time.ts";
import { whyInvalid } from "../flow/validate.ts";
import { walk } from "../position/walk.ts";
import type { BotEvent } from "./bot-event.ts";
import { safetyFields } from "./doubts.ts";
import { takeResult, voidStaleResults, withoutFailedCall } from "./results.ts";
import { factFromButton, factFromUpdate, revise } from "./revise.ts";
import { afterWait, withMonth } from "./time.ts";
import { takeWaysBack } from "./ways-back.ts";

/** What an event did to the facts. */
export interface FactChanges extends Pick<Snapshot, "facts" | "undo" | "doubts" | "results" | "evidence"> {
  /** The facts that the customer's answers were laid over: after a `back` or a `restart`, not the snapshot's. */
  readonly base: Facts;
  readonly answers: Answers;
  /** Whether anything in the event was about a field, applied or not. */
  readonly mentionsField: boolean;
  /** The fields that were given a value that they cannot take. */
  readonly refused: readonly string[];
  /** The question that got an "I don't know" which it cannot take. */
  readonly stuck?: AskNode;
  /** Set when the walk was led back: the facts that are to be asked afresh. */
  readonly forgotten?: Facts;
}

export function applyEvent(flow: Flow, snapshot: Snapshot, event: BotEvent, route: Route, month?: number): FactChanges {
  if (event.type === "result") return applyResult(flow, snapshot, event.result);
  const isRetry = event.type === "action" && event.action === "retry" && snapshot.results !== undefined;
  const rewinds = route === "back" || route === "restart";
  const kept = isRetry ? withoutFailedCall(flow, snapshot) : snapshot.facts;
  const base = withMonth(flow, rewinds ? rewind(flow, snapshot, route) : kept, month);
  const { answers, doubted, refused } = answersIn(flow, base, event);
  const mentionsField = Object.keys(answers).length + Object.keys(doubted).length + refused.length > 0;

  let facts = afterWait(flow, revise(flow, base, answers), event);
  const stuck = stuckAt(flow, base, facts, answers);
  if (stuck) {
    delete answers[stuck.field];
    facts = revise(flow, base, answers);
  }

  const { results, evidence } = snapshot;
  const settled = takeWaysBack(flow, base, voidStaleResults(flow, snapshot.facts, { facts, results, evidence }));
  const undo = route === "back" ? snapshot.undo.slice(0, -1) : [...snapshot.undo];
  const changes = Object.entries(difference(settled.facts, route === "back" ? base : snapshot.facts));
  const canBeUndone = (name: string) => !tasksByField(flow).has(name) && !isMonth(flow.fields.get(name));
  const reverse = Object.fromEntries(changes.filter(([name]) => canBeUndone(name)));
  if (Object.keys(reverse).length > 0) undo.push(reverse);

  // A doubt about safety outlives Back. A doubt about a `keep` field outlives Another problem.
  const outlives = (name: string) =>
    !rewinds || (route === "back" ? safetyFields(flow).has(name) : flow.fields.get(name)?.keep);
  const open = Object.entries(snapshot.doubts).filter(
    ([name]) =>
      outlives(name) &&
      !Object.hasOwn(answers, name) &&
      // A doubt goes the way of a fact when what it depended on changes.
      !flow.fields.get(name)?.dependsOn.some((parent) => Object.hasOwn(base, parent) && Object.hasOwn(reverse, parent)),
  );
  const doubts = [...open, ...Object.entries(doubted)].filter(
    ([name, value]) => !sameValue(factOf(facts, name), value) && factOf(settled.forgotten ?? {}, name) === undefined,
  );
  return { base, answers, undo, doubts: Object.fromEntries(doubts), mentionsField, refused, stuck, ...settled };
}

function applyResult(flow: Flow, snapshot: Snapshot, result: TaskResult): FactChanges {
  const { doubts, facts: base } = snapshot;
  const { facts, results, evidence, forgotten } = takeWaysBack(flow, base, takeResult(flow, snapshot, result));
  // An answer that staff have corrected is not the customer's to take back.
  const isEdited = Object.keys(customerFacts(flow, difference(base, facts))).length > 0;
  const undo = isEdited || forgotten ? [] : snapshot.undo;
  return { base, facts, results, evidence, forgotten, undo, doubts, answers: {}, mentionsField: false, refused: [] };
}

function rewind(flow: Flow, { facts, undo, custody }: Snapshot, route: "back" | "restart"): Facts {
  if (route === "back") return withAnswers(facts, undo.at(-1) ?? {});
  // An emergency that staff have resolved must not take every later problem too.
  const isResolved = (name: string) =>
    custody.emergencies.some(({ status, causes }) => status === "resolved" && Object.hasOwn(causes, name));
  return Object.fromEntries(Object.entries(facts).filter(([name]) => flow.fields.get(name)?.keep && !isResolved(name)));
}

function answersIn(flow: Flow, base: Facts, event: BotEvent) {
  const answers: Record<string, Value | null> = {};
  const doubted: Record<string, Value> = {};
  const refused = event.type === "reading" ? [...event.reading.refused] : [];

  const say = (update: Update) => {
    const field = flow.fields.get(update.field);
    if (!field || !isCustomers(flow, field.name)) return;
    const held = Object.hasOwn(answers, field.name) ? (answers[field.name] ?? undefined) : factOf(base, field.name);
    const value = factFromUpdate(field, held, update);
    if (value !== null && whyInvalid(field, value)) refused.push(field.name);
    else if (update.certain) answers[field.name] = value;
    // A suggestion is sent back as a button, which in a text field would append a second time.
    else if (value !== null && update.value !== null)
      doubted[field.name] = field.type === "text" ? update.value : value;
  };

  if (event.type === "reading") event.reading.updates.forEach(say);
  for (const [name, value] of Object.entries("answers" in event ? event.answers : {})) {
    const field = flow.fields.get(name);
    if (!field || !isCustomers(flow, name)) continue;
    // A number whose unit could not be converted must never become a fact.
    if (field.type === "number" && typeof value === "string" && value !== UNSURE) refused.push(name);
    else answers[name] = factFromButton(field, factOf(base, name), value);
  }
  return { answers, doubted, refused };
}

function stuckAt(flow: Flow, base: Facts, facts: Facts, answers: Answers): AskNode | undefined {
  if (!Object.values(answers).includes(UNSURE)) return undefined;
  const { stop, node, path, guard } = walk(flow, facts);
  if (stop !== "waiting" || !isQuestion(node) || factOf(answers, node.field) !== UNSURE) return undefined;
  // An "I don't know" that an earlier question on the same field accepted has moved the walk, and so is kept.
  const without = walk(flow, withAnswers(facts, { [node.field]: null }));
  const moved = without.guard !== guard || !sameValue(without.path, path);
  return moved && factOf(base, node.field) !== UNSURE ? undefined : node;
}
