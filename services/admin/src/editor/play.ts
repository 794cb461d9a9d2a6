import {
  type Counterexample,
  customerFacts,
  type Flow,
  factOf,
  isCustomers,
  questionsAt,
  sameValue,
  tapInWords,
  waitedAt,
  waitingTask,
  walk,
} from "#engine";
import type { Rehearsal } from "#harness";
import type { Facts, Message } from "#protocol";
import { resultOf } from "./given-result.ts";

export const said = (text: string): Message => ({ role: "customer", kind: "text", text });

/** Without what a task gives or Senda supplies. */
export const answersIn = (flow: Flow, facts: Facts): Facts =>
  Object.fromEntries(Object.entries(customerFacts(flow, facts)).filter(([field]) => isCustomers(flow, field)));

/** A counterexample as a conversation: what no question on its path asks comes first, then one answer a question. */
export function play(rehearsal: Rehearsal, language: string, { facts: last, laps = [], path }: Counterexample) {
  const { flow } = rehearsal.context.version;
  const nodes = path.flatMap((id) => flow.nodes.get(id) ?? []);
  const asked = new Set(nodes.flatMap((node) => questionsAt(flow, node).map(({ field }) => field)));
  let stepped = rehearsal.start(language);
  const messages = [...stepped.messages];

  const lapsDone = () => walk(flow, stepped.snapshot.facts).laps.length;

  for (const [lap, facts] of [...laps, last].entries()) {
    const isNew = (field: string) => !sameValue(factOf(stepped.snapshot.facts, field), facts[field]);
    const waiting = new Set(Object.keys(answersIn(flow, facts)).filter(isNew));
    function answer(fields: readonly string[]) {
      if (fields.length === 0 || lapsDone() > lap) return;
      const answers = Object.fromEntries(fields.map((field) => [field, factOf(facts, field) ?? null]));
      messages.push(said(tapInWords(flow, language, answers, stepped.question?.field)));
      stepped = rehearsal.send(stepped, { type: "answers", answers });
      messages.push(...stepped.messages);
      for (const field of fields) waiting.delete(field);
    }

    answer([...waiting].filter((field) => !asked.has(field)));
    // Each turn walks from the start, so a very long path gives the rest of its answers at once.
    for (let turn = 0; turn < 50 && lapsDone() <= lap; turn++) {
      const node = waitingTask(flow, stepped.snapshot.facts);
      if (node?.fills.some((field) => factOf(facts, field) !== undefined)) {
        stepped = rehearsal.send(stepped, resultOf(flow, node, facts));
        messages.push(...stepped.messages);
      } else if (stepped.state.status === "waiting" && factOf(facts, waitedAt(stepped.state.current_node))) {
        messages.push(said(tapInWords(flow, language, "go_on", undefined)));
        stepped = rehearsal.send(stepped, { type: "action", action: "go_on" });
        messages.push(...stepped.messages);
      } else if (stepped.question && waiting.has(stepped.question.field)) answer([stepped.question.field]);
      else break;
    }
    answer([...waiting]);
  }
  return { ...stepped, messages };
}
