import type { Facts } from "#protocol";
import { forgetting, type Scalar, withAnswers } from "../facts.ts";
import type { FlowNode } from "../flow/flow.ts";
import type { Computed } from "../flow/formula.ts";
import { isIdentify } from "../flow/steps.ts";
import { waitedAt } from "../flow/time.ts";
import { trailFact } from "../position/trail.ts";
import { walk } from "../position/walk.ts";
import type { Choices, Diagram } from "./diagram.ts";
import type { Stage } from "./numbers.ts";
import { resultAt, withSignAnswers } from "./sign-answers.ts";
import type { Move, Space } from "./space.ts";
import { type Arrivals, choicesAfter, rotate, type Trace, traceBack } from "./trace.ts";

/** Facts that lead a walk along given moves. */
export interface Witness {
  /** As they stand at the end. Walking them makes the same moves. */
  readonly facts: Facts;
  /** As they stood each time that the walk was led back. */
  readonly laps?: readonly Facts[];
  /** Set when the facts lack answers that lead the tables to these `results`, and so do not make the moves. */
  readonly assumed?: {
    readonly results: Facts;
    /** The facts with the outcomes over them, as they would stand at the end. */
    readonly values: Facts;
  };
}

interface Wanted {
  /** The figures that the set turns on. */
  readonly figures?: readonly Computed[];
  /** The fields' own samples will do if they take the path. That spares a search, but their doses are too small to test. */
  readonly takesSamples?: boolean;
  /** No answers are looked for that lead a table to its result. */
  readonly assumes?: boolean;
}

/** Each lap of a trace may be possible alone, and still not agree with the others on a number that they share. */
const MOST_ATTEMPTS = 30;
/** Of the traces that have numbers, those for which answers to their tables are looked for. */
const MOST_PLAYED = 6;

/** A way back may change a table's result. The proof allows for that even where the walk went round the table. */
const turnsOnTable = ({ to, back }: Move) => isIdentify(to) || Boolean(back?.reweighed.length);

/**
 * Real facts that walk to `node` and lie in `set` there, with the moves that they make, or else facts that would if a
 * table gave some result. Undefined when no numbers were found, which `space.numbers` has then learnt from.
 */
export function witnessOf(space: Space, node: FlowNode, set: Diagram, arrivals: Arrivals, wanted: Wanted = {}) {
  const assumed: { witness: Witness; moves: Move[] }[] = [];
  for (let attempt = 0; attempt < MOST_ATTEMPTS && assumed.length < MOST_PLAYED; attempt++) {
    const trace = traceBack(space, node, set, (to) => rotate(arrivals(to), assumed.length), attempt);
    const { moves } = trace;
    const hasTable = moves.some(turnsOnTable);
    const witness = withNumbers(space, trace, { ...wanted, assumes: hasTable });
    if (witness && (!hasTable || wanted.assumes)) return { witness, moves };
    if (witness) {
      const played = withSignAnswers(space, trace, set, assumed.length);
      const real = played && withNumbers(space, played, wanted);
      if (real) return { witness: real, moves };
      assumed.push({ witness, moves });
    } else if (moves.every(({ back, refigured }) => !back && refigured.length === 0)) break;
  }
  return assumed[0];
}

function withNumbers(space: Space, trace: Trace, wanted: Wanted): Witness | undefined {
  const { figures = [], takesSamples, assumes } = wanted;
  const { encoding, numbers, flow } = space;
  const { moves } = trace;
  const { stages, laps } = stagesOf(space, trace);

  function witnessWith(values: ReadonlyMap<string, Scalar>): Witness {
    const factsAt = ({ choices, unknownOf }: Stage): Facts => {
      const sampled = Object.entries(withAnswers(encoding.factsOf(choices), forgetting(space.added)));
      return Object.fromEntries(sampled.map(([field, sample]) => [field, values.get(unknownOf(field)) ?? sample]));
    };
    const waited = waitedByLap(space, moves);
    const earlier = laps.map((lap, at) => ({ ...factsAt(lap), ...waited[at] }));
    const lastBack = moves.findLastIndex(({ back }) => back);
    const facts = { ...earlier.pop(), ...trailTo(moves, lastBack) };
    const assumed = assumes && { results: resultsOf(space, trace), values: factsAt(stages.at(-1) as Stage) };
    return { facts, ...(earlier.length > 0 && { laps: earlier }), ...(assumed && { assumed }) };
  }

  const sampled = witnessWith(new Map());
  const isReal = (witness: Witness) => makesMoves(space, trace, witness);
  if (encoding.figures.length === 0)
    return assumes || !moves.some(turnsOnTable) || isReal(sampled) ? sampled : undefined;
  if (takesSamples && !assumes && !sampled.laps && isReal(sampled)) return sampled;
  const read = [...flow.guards, ...moves.flatMap(({ from }) => from?.edges ?? [])];
  const values = numbers.valuesFor(stages, [...figures, ...read.flatMap(({ when }) => encoding.figuresIn(when))]);
  const witness = values && witnessWith(values);
  return witness && (assumes || isReal(witness)) ? witness : undefined;
}

/** The trail that is left once the move at `last` has led back. */
function trailTo(moves: readonly Move[], last: number): Facts {
  const [root = -1, ...taken] = moves.slice(0, last + 1).map(({ index }) => index);
  return last > 0 ? trailFact({ root, taken }) : {};
}

/** For each lap, the facts which say that the waits up to its end are over. */
function waitedByLap(space: Space, moves: readonly Move[]): Facts[] {
  const laps: Facts[] = [];
  let waited: Facts = {};
  for (const { back, to } of moves) {
    if (back) laps.push(waited);
    if (back) waited = withAnswers(waited, forgetting(back.forgets));
    if (to.kind === "wait") waited = { ...waited, [waitedAt(space.written(to).id)]: true };
  }
  return [...laps, waited];
}

const resultsOf = (space: Space, trace: Trace): Facts =>
  Object.fromEntries(
    trace.moves.flatMap(({ to, back }, at) => {
      const isReweighed = (field: string) => back?.reweighed.some(({ identifies }) => identifies === field);
      const after = back ? space.encoding.factsOf(choicesAfter(trace, at)) : {};
      const changed = Object.entries(after).filter(([field]) => isReweighed(field));
      const result = resultAt(space, trace, at);
      return isIdentify(to) && result !== undefined ? [...changed, [to.identifies, result]] : changed;
    }),
  );

/** Whether the real walk makes the trace's moves in each lap, and each table gives the trace's result. */
function makesMoves(space: Space, trace: Trace, { facts, laps = [] }: Witness): boolean {
  const { moves } = trace;
  const starts = [0, ...moves.flatMap(({ back }, at) => (back ? at : []))];
  return [...laps, facts].every((own, lap) => {
    const [start = 0, end = moves.length] = starts.slice(lap);
    const { guard, taken, identified } = walk(space.asWritten, { ...own, ...trailTo(moves, start) });
    const indexes = [guard ?? -1, ...taken];
    const isBorneOut = ({ to }: Move, since: number) => {
      const result = resultAt(space, trace, start + since);
      const found = identified?.get(space.written(to).id);
      return result === undefined || (found?.value === result && !found.next);
    };
    return (
      moves.slice(0, end + 1).every(({ index }, at) => indexes[at] === index) &&
      moves.slice(start, end).every(isBorneOut)
    );
  });
}

/** Follows a trace forwards. Each lap has the customer's own facts, and each stage has the outcomes over them. */
function stagesOf({ encoding }: Space, { moves, choices: first, later }: Trace) {
  const choices = new Map(first);
  const [stages, laps]: [Stage[], Stage[]] = [[], []];
  const concluded: Choices = new Map();
  const askedInLap = new Map<number, number>();
  function stage(outcomes: Choices): Stage {
    const [over, since] = [new Map(outcomes), new Map(askedInLap)];
    const unknownOf = (field: string) => {
      const { variable } = encoding.encoded(field);
      return over.has(variable) ? `${variable} is ${over.get(variable)}` : `${variable} in ${since.get(variable) ?? 0}`;
    };
    return { choices: new Map([...choices, ...over]), unknownOf };
  }
  for (const move of moves) {
    const { back, refigured, outcome, to } = move;
    // A table's result stands over what the customer said of its field, as an outcome does.
    const reweighed = encoding.variablesOf(back?.reweighed.map(({ identifies }) => identifies) ?? []);
    const results = [
      ...reweighed.filter((variable) => concluded.has(variable)),
      ...encoding.variablesOf(isIdentify(to) ? [to.identifies] : []),
    ];
    const forgotten = encoding.variablesOf(back?.forgets ?? []);
    if (back || refigured.length > 0) stages.push(stage(concluded));
    if (back) laps.push(stage(new Map()));
    for (const variable of [...(back?.variables ?? []), ...refigured]) {
      concluded.delete(variable);
      if (results.includes(variable) && !forgotten.includes(variable)) continue;
      choices.delete(variable);
      askedInLap.set(variable, laps.length);
    }
    for (const [variable, value] of later.get(move) ?? [])
      (results.includes(variable) ? concluded : choices).set(variable, value);
    for (const [variable, value] of outcome) concluded.set(variable, value);
  }
  return { stages: [...stages, stage(concluded)], laps: [...laps, stage(new Map())] };
}
