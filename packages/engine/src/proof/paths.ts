import { remember } from "../flow/cache.ts";
import type { Flow, FlowNode } from "../flow/flow.ts";
import { isIdentify } from "../flow/steps.ts";
import { type Diagram, NONE } from "./diagram.ts";
import { reach } from "./reach.ts";
import { type Move, Space } from "./space.ts";
import { rotate, traceBack } from "./trace.ts";
import { type Witness, witnessOf } from "./witness.ts";

/** A way through the flow that some customer can really take, with the fewest facts that take it. */
export interface Path extends Omit<Witness, "assumed"> {
  readonly guard: number | null;
  readonly nodes: readonly string[];
  /** For each node but the last, the index of the edge that leaves it. */
  readonly taken: readonly number[];
}

/** The ways that are tried to one edge, if no answers lead a table along them. */
const MOST_WAYS = 6;

/** Every path, depth first. Past `most` of them, a set that covers every edge. */
export function pathsOf(flow: Flow, most: number): { exhaustive: boolean; paths: Iterable<Path> } {
  const space = new Space(flow);
  function list() {
    const exhaustive = areFew(space, most);
    return { exhaustive, paths: exhaustive ? everyPath(space) : coveringPaths(space) };
  }
  if (space.encoding.figures.length === 0) return list();
  return space.numbers.untilSettled(() => {
    const { exhaustive, paths } = list();
    return { exhaustive, paths: [...paths] };
  });
}

/** Counts without listing: paths that bring the same facts to a node go on together. */
function areFew(space: Space, most: number): boolean {
  const waiting = new Map<FlowNode, Map<Diagram, number>>();
  const arrive = ({ to, after }: Move, count: number) => {
    const counts = remember(waiting, to, () => new Map<Diagram, number>());
    counts.set(after, (counts.get(after) ?? 0) + count);
  };
  const roots = space.roots();
  for (const root of roots) arrive(root, 1);
  let total = roots.length;
  for (const node of space.order) {
    for (const [set, count] of waiting.get(node) ?? []) {
      const { moves } = space.leave(node, set);
      for (const move of moves) arrive(move, count);
      total += count * Math.max(0, moves.length - 1);
      if (total > most) return false;
    }
  }
  return true;
}

function* everyPath(space: Space): Iterable<Path> {
  const trail: Move[] = [];
  const pending = space
    .roots()
    .map((move) => ({ move, depth: 0 }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { move, depth } = next;
    trail.length = depth;
    trail.push(move);
    const { moves } = space.leave(move.to, move.after);
    if (moves.length === 0) yield* pathOf(space, trail, move);
    for (const each of moves.reverse()) pending.push({ move: each, depth: depth + 1 });
  }
}

/** Finds a way to the first edge that is still uncovered, and goes on from it by uncovered edges where it can. */
function* coveringPaths(space: Space): Iterable<Path> {
  const { roots, visits, arrivals } = reach(space);
  // A way back is two edges: the one that leads back, and the one that gives up.
  const nameOf = ({ from, index, back }: Move) => `${index}${back ? " back" : ""} ${from && space.written(from).id}`;
  const covered = new Set<string>();
  /** How often each edge was on a way for which no answers were found. */
  const failures = new Map<string, number>();
  const failuresOf = (move: Move) => failures.get(nameOf(move)) ?? 0;
  const isNew = (move: Move) => !covered.has(nameOf(move));
  // The edges of a table would else be worked out again for each of its rows.
  const left = new Map<FlowNode, Map<Diagram, readonly Move[]>>();
  const movesAfter = ({ to, after }: Move) => {
    const leave = () => space.leave(to, after).moves;
    return isIdentify(to)
      ? remember(
          remember(left, to, () => new Map()),
          after,
          leave,
        )
      : leave();
  };

  function trailAlong(lead: readonly Move[]): Move[] {
    const trail: Move[] = [];
    const taken = new Set<string>();
    for (let moves: readonly Move[] = roots; moves.length > 0; ) {
      const wanted = lead[trail.length];
      const fewest = Math.min(...moves.map(failuresOf));
      const hopeful = moves.filter((each) => failuresOf(each) === fewest);
      const move =
        (wanted
          ? moves.find((each) => nameOf(each) === nameOf(wanted))
          : hopeful.find((each) => isNew(each) && !taken.has(nameOf(each)))) ??
        hopeful.find(({ back }) => !back) ??
        (hopeful[0] as Move);
      trail.push(move);
      taken.add(nameOf(move));
      moves = movesAfter(move);
    }
    return trail;
  }

  for (const target of [...roots, ...visits.flatMap(({ moves }) => moves)]) {
    for (let way = 0; way < MOST_WAYS && isNew(target); way++) {
      const inTurn = (node: FlowNode) => rotate(arrivals(node), way);
      const lead = target.from ? traceBack(space, target.from, target.before, inTurn, way).moves : [];
      const trail = trailAlong([...lead, target]);
      const found = pathOf(space, trail, trail.at(-1) as Move);
      yield* found;
      // Where only numbers were lacking, the whole search is run again with what was learnt.
      if (found.length > 0 || !trail.some(({ to }) => isIdentify(to))) {
        for (const move of trail) covered.add(nameOf(move));
        break;
      }
      for (const move of trail.slice(lead.length + 1)) failures.set(nameOf(move), failuresOf(move) + 1);
    }
  }
}

/** None, if no numbers take it, or no answers lead its tables to the results that it needs. */
function pathOf(space: Space, trail: readonly Move[], last: Move): Path[] {
  // A flow may end on a question. One with edges that nothing takes stays open: its answer leads elsewhere.
  const answered = last.to.edges.length === 0 ? space.answered(last.to, last.after) : NONE;
  const arrivals = new Map(trail.map((move) => [move.to, [move]]));
  const set = answered === NONE ? last.after : answered;
  const { witness } = witnessOf(space, last.to, set, (node) => arrivals.get(node) ?? []) ?? {};
  const [root = -1, ...taken] = trail.map(({ index }) => index);
  const nodes = trail.map(({ to }) => space.written(to).id);
  return witness && !witness.assumed ? [{ guard: root < 0 ? null : root, nodes, taken, ...witness }] : [];
}
