import type { Facts, Value } from "#protocol";
import type { Scalar } from "../facts.ts";
import { UNSURE } from "../facts.ts";
import type { Flow, IdentifyNode } from "../flow/flow.ts";
import { fitOf, possibleAnswers, type Sign } from "../flow/sign-table.ts";
import { identify } from "./identify.ts";
import { likelihoodOf } from "./likelihood.ts";

/** An answer to a number sign is chosen among at most this many. */
const MOST_TRIED = 20;

/**
 * A customer whose problem is `candidate` answers each question of the step with the most telling thing that its row
 * allows. For `unsure`, they know nothing. `given` is what earlier steps have settled. `answers` are in the order in
 * which they were asked, and `value` is the step's outcome, which may be another than `candidate`.
 */
export function playRow(flow: Flow, node: IdentifyNode, candidate: string, given: Facts = {}) {
  const row = node.table.candidates.indexOf(candidate);
  const answers: Record<string, Value> = {};
  for (;;) {
    const { next, value, shares } = identify(flow, node, { ...given, ...answers }, (it) => Object.hasOwn(given, it));
    const sign = node.table.signs.find(({ field }) => field.name === next?.field);
    if (!sign) return { answers: answers as Facts, value };
    const answer = row < 0 ? undefined : mostTelling(sign, row, shares);
    answers[sign.field.name] = answer === undefined ? UNSURE : sign.field.type === "list" ? [String(answer)] : answer;
  }
}

function mostTelling(sign: Sign, row: number, shares: readonly number[]): Scalar | undefined {
  const allowed = possibleAnswers(sign).filter((answer) => fitOf(sign.cells[row] ?? [], answer) !== "against");
  const step = Math.ceil(allowed.length / MOST_TRIED);
  const tried = allowed.flatMap((answer, at) => {
    if (at % step !== 0) return [];
    const chances = likelihoodOf(sign).evidenceOf(answer).logs.map(Math.exp);
    return {
      answer,
      lift: (chances[row] ?? 0) / chances.reduce((sum, it, other) => sum + it * (shares[other] ?? 0), 0),
    };
  });
  return tried.sort((a, b) => b.lift - a.lift)[0]?.answer;
}
