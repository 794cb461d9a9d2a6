import { invalidAnswers, settableFields, waitingTask } from "#engine";
import type { Golden, GoldenTurn } from "#flow";
import type { Answers, Facts, Stepped } from "#protocol";
import type { Rehearsal } from "../rehearsal.ts";
import { Mismatch, type TestResult, timeTest } from "../test-result.ts";
import { unmet } from "./expectations.ts";
import { say } from "./say.ts";
import { cardsAfter } from "./standing-cards.ts";

/** Stops at the first turn that goes wrong, since those after it would only repeat the fault. */
export function runGolden(golden: Golden, timeless: Rehearsal): Promise<TestResult> {
  const { source, name, language, month, answers, turns } = golden;
  return timeTest({ id: `golden:${source}:${name}`, kind: "golden", name }, async () => {
    if (!turns.some((turn) => turn.expect ?? turn.understood)) {
      throw new Mismatch(`This conversation of ${source} checks nothing. Add "expect" to a turn.`, {
        code: "checks_nothing",
      });
    }
    let rehearsal = timeless.inMonth(month);
    const { flow } = rehearsal.context.version;
    if (rehearsal.monthIn(answers as Facts) !== undefined)
      throw new Mismatch(`In ${source}, the month is no answer. Write "month" beside the conversation's "name".`, {
        code: "month_as_answer",
      });
    let stepped = rehearsal.start(language, answers);
    let cards = cardsAfter([], stepped);
    for (const [index, turn] of turns.entries()) {
      try {
        rehearsal = rehearsal.after(turn.wait ?? 0);
        stepped = await playTurn(rehearsal, stepped, turn);
        cards = cardsAfter(cards, stepped);
        const faults = unmet(flow, turn.expect ?? {}, stepped, cards);
        if (faults.length > 0) throw new Mismatch(faults.join("; "));
      } catch (error) {
        if (!(error instanceof Mismatch)) throw error;
        const words = turn.say === undefined ? "" : ` (${JSON.stringify(turn.say)})`;
        throw new Mismatch(`${turn.at.file}:${turn.at.line}, turn ${index + 1}${words}: ${error.message}.`);
      }
    }
  });
}

/** `rehearsal` has its clock at the time of the turn. */
export async function playTurn(rehearsal: Rehearsal, from: Stepped, turn: GoldenTurn): Promise<Stepped> {
  if (turn.say !== undefined) return say(rehearsal, from, turn.say, turn.understood);
  if (turn.wait) return rehearsal.passTime(from);
  if (turn.action) return rehearsal.send(from, { type: "action", action: turn.action });
  if (turn.resolve) return resolve(rehearsal, from, turn.resolve);
  if (!turn.answers) return from;
  const [refused] = invalidAnswers(
    rehearsal.context.version.flow,
    from.state.facts,
    turn.answers,
    from.snapshot.language,
  );
  if (refused) throw new Mismatch(`the answer is refused: ${refused.message.replace(/\.$/, "")}`);
  return rehearsal.send(from, { type: "answers", answers: turn.answers });
}

/** Gives the waiting task its result, which may set only the fields that a real result can. */
function resolve(rehearsal: Rehearsal, from: Stepped, given: Answers): Stepped {
  const { facts, current_node } = from.state;
  const node = waitingTask(rehearsal.context.version.flow, facts);
  if (node?.id !== current_node) throw new Mismatch(`no step waits for a result at ${current_node}`);
  const stray = Object.keys(given).find((field) => given[field] === null || !settableFields(node).includes(field));
  if (stray !== undefined) throw new Mismatch(`${node.id} cannot set ${stray} to ${JSON.stringify(given[stray])}`);
  return rehearsal.send(from, { type: "result", result: { node: node.id, facts: given as Facts } });
}
