import type { FlowNode } from "../flow/flow.ts";
import { ALL, type Choices, type Diagram, type Diagrams, NONE } from "./diagram.ts";
import type { Move, Space } from "./space.ts";

export type Arrivals = (node: FlowNode) => readonly Move[];

/** The moves of one walk, the choices that it begins with, and those that each move puts in place of earlier ones. */
export interface Trace {
  readonly moves: Move[];
  readonly choices: Choices;
  readonly later: ReadonlyMap<Move, Choices>;
}

/**
 * A walk to `node` whose facts lie in `set` there. It works backwards, and at each node takes the first of `arrivals`
 * that fits what is already chosen.
 */
export function traceBack(
  { encoding: { sets } }: Space,
  node: FlowNode,
  set: Diagram,
  arrivals: Arrivals,
  attempt = 0,
): Trace {
  const choices: Choices = new Map();
  sets.choose(set, choices, attempt);
  const moves: Move[] = [];
  const later = new Map<Move, Choices>();
  for (let at: FlowNode | null = node; at; ) {
    const move: Move | undefined = arrivals(at).find((each) => undo(sets, each, choices, later, attempt));
    if (!move) throw new Error(`No way leads to "${at.id}" with the facts that reach it.`);
    moves.push(move);
    at = move.from;
  }
  return { moves: moves.reverse(), choices, later };
}

/** Turns choices that hold after a move into ones that take it, if there are any. `later` gains those that it replaces. */
function undo(sets: Diagrams, move: Move, choices: Choices, later: Map<Move, Choices>, attempt: number): boolean {
  const { before, outcome, back, refigured, after } = move;
  if ([...outcome].some(([variable, value]) => (choices.get(variable) ?? value) !== value)) return false;
  if ((back || refigured.length > 0) && !sets.choose(after, choices, attempt)) return false;
  function takeOut(variables: Iterable<number>): Choices {
    const taken: Choices = new Map();
    for (const variable of variables) {
      const value = choices.get(variable);
      if (value !== undefined && choices.delete(variable)) taken.set(variable, value);
    }
    return taken;
  }
  const overwritten = takeOut(outcome.keys());
  const figures = takeOut(refigured);
  if (!sets.choose(back?.afresh ?? before, choices, attempt)) {
    for (const [variable, value] of [...overwritten, ...figures]) choices.set(variable, value);
    return false;
  }
  later.set(move, new Map([...takeOut(back?.variables ?? []), ...figures]));
  return !back || sets.choose(before, choices, attempt);
}

/** The same items with others first, so that another attempt goes another way. */
export function rotate<Item>(items: readonly Item[], by: number): readonly Item[] {
  const first = by % items.length;
  return first > 0 ? [...items.slice(first), ...items.slice(0, first)] : items;
}

const replacedBy = ({ back, refigured }: Move) => [...(back?.variables ?? []), ...refigured];

function make(move: Move, { later }: Trace, choices: Choices): void {
  for (const variable of replacedBy(move)) choices.delete(variable);
  for (const [variable, value] of [...(later.get(move) ?? []), ...move.outcome]) choices.set(variable, value);
}

/** The choices once the move at `at` is made, with the outcomes over them. */
export function choicesAfter(trace: Trace, at: number): Choices {
  const choices = new Map(trace.choices);
  for (const move of trace.moves.slice(0, at + 1)) make(move, trace, choices);
  return choices;
}

/** The trace with other choices for what stands after the move at `at`. Each is changed where it was made. */
export function changed(trace: Trace, at: number, changes: Choices): Trace {
  const [choices, later] = [new Map(trace.choices), new Map(trace.later)];
  for (const [variable, value] of changes) {
    const move = trace.moves.findLast((each, place) => place <= at && replacedBy(each).includes(variable));
    if (move) later.set(move, new Map(later.get(move)).set(variable, value));
    else choices.set(variable, value);
  }
  return { moves: trace.moves, choices, later };
}

/** Whether the trace's choices take its moves, and end in `set`. */
export function endsIn({ encoding }: Space, trace: Trace, set: Diagram): boolean {
  const choices = new Map(trace.choices);
  const figures = new Set(encoding.figures.map(({ variable }) => variable));
  // A field with no choice is unknown, but nothing says which case a figure with none would have.
  function isIn(whole: Diagram): boolean {
    let rest = whole;
    while (rest.variable >= 0)
      rest = rest.children[choices.get(rest.variable) ?? (figures.has(rest.variable) ? -1 : 0)] ?? NONE;
    return rest === ALL;
  }
  for (const move of trace.moves) {
    if (!isIn(move.before)) return false;
    make(move, trace, choices);
  }
  return isIn(set);
}
