import type { Facts, Value } from "#protocol";
import { type Scalar, UNSURE } from "../facts.ts";
import type { Flow, IdentifyNode } from "../flow/flow.ts";
import { fitOf, possibleAnswers, type Sign } from "../flow/sign-table.ts";
import { identify } from "./identify.ts";
import { likelihoodOf } from "./likelihood.ts";

/** An answer to a number sign is chosen among at most this many. */
const MOST_TRIED = 20;

/**
 * A customer whose problem is `candidate` answers each question of the step with the most telling thing that its row
 * allows. For `unsure`, they know nothing. `given` is what earlier steps have settled. `answers` are in the order in
 * which they were asked, and `value` is the step's outcome, which may be another than `candidate`. `choose` picks among
 * what the row allows, the most telling first.
 */
export function playRow(
  flow: Flow,
  node: IdentifyNode,
  candidate: string,
  given: Facts = {},
  choose: (sign: Sign, allowed: readonly Value[]) => Value = (_, [best = UNSURE]) => best,
) {
  const answers: Record<string, Value> = {};
  for (;;) {
    const { next, value, shares } = identify(flow, node, { ...given, ...answers }, (it) => Object.hasOwn(given, it));
    const sign = node.table.signs.find(({ field }) => field.name === next?.field);
    if (!sign) return { answers: answers as Facts, value };
    answers[sign.field.name] = choose(sign, rowAnswers(node, sign, candidate, shares));
  }
}

/** One of a sign's possible answers, as a fact. */
export const answerOf = ({ field }: Sign, answer: Scalar): Value => (field.type === "list" ? [String(answer)] : answer);

/** The answers that a candidate's row allows, the most telling first. With no `shares`, all rows are alike. */
export function rowAnswers(
  { table }: IdentifyNode,
  sign: Sign,
  candidate: string,
  shares?: readonly number[],
): Value[] {
  const row = table.candidates.indexOf(candidate);
  if (row < 0) return [];
  const allowed = possibleAnswers(sign).filter((answer) => fitOf(sign.cells[row] ?? [], answer) !== "against");
  const step = Math.ceil(allowed.length / MOST_TRIED);
  const tried = allowed.flatMap((answer, at) => {
    if (at % step !== 0) return [];
    const chances = likelihoodOf(sign).evidenceOf(answer).logs.map(Math.exp);
    return {
      answer,
      lift: (chances[row] ?? 0) / chances.reduce((sum, it, other) => sum + it * (shares?.[other] ?? 1), 0),
    };
  });
  return tried.sort((a, b) => b.lift - a.lift).map(({ answer }) => answerOf(sign, answer));
}
