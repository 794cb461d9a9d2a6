import type { Facts, Value } from "#protocol";
import { factOf, forgetting, UNSURE, withAnswers } from "../facts.ts";
import type { IdentifyNode } from "../flow/flow.ts";
import { possibleAnswers, type Sign } from "../flow/sign-table.ts";
import { askedAt, isIdentify } from "../flow/steps.ts";
import { MONTH, readsMonth } from "../flow/time.ts";
import { identify, ranking } from "../identify/identify.ts";
import { answerOf, playRow, rowAnswers } from "../identify/play-row.ts";
import type { Diagram } from "./diagram.ts";
import type { Space } from "./space.ts";
import { changed, choicesAfter, endsIn, rotate, type Trace } from "./trace.ts";

/** Of the results that would all take a trace's moves, those that are played. */
const MOST_RESULTS = 8;

/** The result that a trace gives the table to which its move at `at` leads, if that leads to one. */
export function resultAt({ encoding }: Space, { moves, later }: Trace, at: number): Value | undefined {
  const move = moves[at];
  if (!move || !isIdentify(move.to)) return undefined;
  const { variable, values } = encoding.encoded(move.to.identifies);
  return values[later.get(move)?.get(variable) ?? 0];
}

/**
 * The same moves, with answers to the signs that lead each table on the way to a result which takes them.
 * Undefined if none were found. It prefers what a row lists, and other answers with each other `attempt`.
 */
export function withSignAnswers(space: Space, whole: Trace, set: Diagram, attempt: number): Trace | undefined {
  const { encoding, asWritten: flow } = space;
  const { moves } = whole;
  const valuesAfter = (trace: Trace, at: number) => encoding.factsOf(choicesAfter(trace, at));

  /** Undefined if the walk would then go another way. */
  function withFact(trace: Trace, at: number, field: string, value: Value): Trace | undefined {
    if (field === MONTH.name && value === UNSURE && readsMonth(flow)) return undefined;
    const next = changed(trace, at, encoding.choicesOf({ [field]: value }));
    return endsIn(space, next, set) ? next : undefined;
  }

  function play(start: Trace, at: number, node: IdentifyNode, result: string, mayChange: boolean): Trace | undefined {
    let trace = start;
    function answer(sign: Sign, ofRow: readonly Value[]): Value {
      const all = [...ofRow, UNSURE, ...possibleAnswers(sign).map((each) => answerOf(sign, each))];
      for (const value of rotate(all, attempt * (attempt + node.table.signs.indexOf(sign)))) {
        const next = withFact(trace, at, sign.field.name, value);
        trace = next ?? trace;
        if (next) return value;
      }
      return UNSURE;
    }
    // What the trace has of a sign was chosen with no look at the table.
    const chosen = valuesAfter(trace, at);
    const known = node.table.signs.filter(({ field }) => factOf(chosen, field.name) !== undefined);
    for (const sign of mayChange ? known : []) answer(sign, rowAnswers(node, sign, result));

    // A conversation gets to the table without the answers to later questions, and walks past it again with them.
    const askedAtMoves = (from: number, to?: number) => moves.slice(from, to).flatMap(({ to }) => askedAt(to) ?? []);
    const earlier = askedAtMoves(0, at);
    const later = askedAtMoves(at).filter((field) => !earlier.includes(field));
    const unasked = known.map(({ field }) => field.name).filter((name) => later.includes(name));
    const leadsThere = (given: Facts) => playRow(flow, node, result, given, answer).value === result;
    if (unasked.length > 0 && !leadsThere(withAnswers(valuesAfter(trace, at), forgetting(unasked)))) return undefined;
    return leadsThere(valuesAfter(trace, at)) ? trace : undefined;
  }

  /** Tries the likeliest results first. A later table leaves the answers to an earlier one as they are, if it can. */
  function withResult(trace: Trace, at: number, node: IdentifyNode, isFirst: boolean): Trace | undefined {
    const likeliest = ranking(node, identify(flow, node, valuesAfter(trace, at))).map(({ value }) => value);
    let tried = 0;
    for (const result of [...likeliest, UNSURE]) {
      const assumed =
        tried < MOST_RESULTS || result === UNSURE ? withFact(trace, at, node.identifies, result) : undefined;
      if (!assumed) continue;
      tried += 1;
      const played = play(assumed, at, node, result, isFirst) ?? play(assumed, at, node, result, !isFirst);
      if (played) return played;
    }
    // A fault in the step's own text is there before any result.
    return tried === 0 ? trace : undefined;
  }

  let trace: Trace | undefined = whole;
  const first = moves.findIndex(({ to }) => isIdentify(to));
  for (const [at, { to }] of moves.entries())
    if (trace && isIdentify(to)) trace = withResult(trace, at, space.written(to) as IdentifyNode, at === first);
  for (const [at, { back }] of moves.entries()) {
    for (const node of back?.reweighed ?? []) {
      const written = space.written(node) as IdentifyNode;
      const isPassed = moves.slice(0, at).some(({ to }) => space.written(to) === written);
      if (trace && isPassed)
        trace = withFact(trace, at, node.identifies, identify(flow, written, valuesAfter(trace, at)).value);
    }
  }
  return trace;
}
