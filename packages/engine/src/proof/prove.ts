import { remember } from "../flow/cache.ts";
import { fieldsIn } from "../flow/condition.ts";
import type { Edge, Flow, FlowNode, Guard } from "../flow/flow.ts";
import { isIdentify } from "../flow/steps.ts";
import { NONE } from "./diagram.ts";
import { reach, type Visit } from "./reach.ts";
import { type Move, Space } from "./space.ts";
import { type Suspicion, suspicionsAt, type Wrong } from "./suspicions.ts";
import { type Witness, witnessOf } from "./witness.ts";

/** Walking these facts follows this path to the fault, which is at its last node. */
export interface Counterexample extends Witness {
  readonly path: readonly string[];
}

export type ProofFault =
  /**
   * A counterexample costs as much as its path is long, so it is made on demand. There is none where arithmetic could
   * neither find one nor rule the fault out.
   */
  | (Wrong & { readonly node: FlowNode; readonly counterexample: () => Counterexample | undefined })
  | { readonly kind: "unreachable-node"; readonly node: FlowNode }
  | { readonly kind: "shadowed-edge"; readonly node: FlowNode; readonly edge: Edge }
  | { readonly kind: "shadowed-guard"; readonly guard: Guard };

/** In moves traced, for each of a proof's two kinds of search for numbers. */
const MOST_TRACED = 200_000;

/** In cells of the tables on their paths: past this, counterexamples assume the results. */
const MOST_CELLS_PLAYED = 2_000_000;

type Reach = ReturnType<typeof reach>;

/** Every fault that any facts, given in any order, can meet. Throws `TooComplex` rather than miss one. */
export function prove(flow: Flow): ProofFault[] {
  const space = new Space(flow);
  const suspicions = new Map([...flow.nodes.values()].map((node) => [node, suspicionsAt(space, node)]));
  const counterexampleOf = counterexamplesIn(space);
  const searched =
    space.encoding.figures.length > 0 ? searchForNumbers(space, suspicions, counterexampleOf) : undefined;
  const reached = searched?.reached ?? reach(space);
  const firing = new Set(reached.roots.map(({ index }) => index));
  const faults: ProofFault[] = flow.guards
    .filter((_, index) => !firing.has(index))
    .map((guard) => ({ kind: "shadowed-guard", guard }));

  for (const [node, laps] of lapsByNode(space, reached)) {
    if (laps.every(({ set }) => set === NONE)) {
      faults.push({ kind: "unreachable-node", node });
      continue;
    }
    const [deadEnd = [], ...others] = (suspicions.get(node) ?? []).map((suspicion): ProofFault[] => {
      const visit = laps.find((each) => isOpen(space, suspicion, each));
      if (!visit) return [];
      const counterexample = () =>
        searched ? searched.found.get(suspicion) : counterexampleOf(reached, suspicion, visit);
      return [{ ...suspicion.wrong, node, counterexample }];
    });
    const taken = new Set(laps.flatMap(({ moves }) => moves.map(({ index }) => index)));
    faults.push(...deadEnd);
    for (const [index, edge] of node.edges.entries())
      if (!taken.has(index)) faults.push({ kind: "shadowed-edge", node, edge });
    for (const fault of others.flat()) faults.push(fault);
  }
  return faults;
}

function isOpen({ numbers }: Space, { among, figures }: Suspicion, visit: Visit): boolean {
  const set = among(visit);
  return set !== NONE && !numbers.boundsRuleOut(set, figures);
}

function lapsByNode(space: Space, { visits }: Reach): Map<FlowNode, Visit[]> {
  const laps = new Map<FlowNode, Visit[]>();
  for (const visit of visits) remember(laps, space.written(visit.node), () => []).push(visit);
  return laps;
}

function counterexamplesIn(space: Space) {
  let played = 0;
  return ({ arrivals }: Reach, { among, figures }: Suspicion, visit: Visit): Counterexample | undefined => {
    const assumes = played > MOST_CELLS_PLAYED;
    const found = witnessOf(space, visit.node, among(visit), arrivals, { figures, assumes });
    const nodes = found?.moves.map(({ to }) => space.written(to)) ?? [];
    for (const { table } of nodes.filter(isIdentify)) played += table.candidates.length * table.signs.length;
    return found && { ...found.witness, path: nodes.map(({ id }) => id) };
  };
}

/**
 * Looks for real numbers for each suspicion, and for each edge that turns on a figure. Whatever fails rules out some
 * combinations, and the flow is walked again without them.
 */
function searchForNumbers(
  space: Space,
  suspicions: ReadonlyMap<FlowNode, readonly Suspicion[]>,
  counterexampleOf: ReturnType<typeof counterexamplesIn>,
) {
  const found = new Map<Suspicion, Counterexample>();
  const tryEdges = edgeTrial(space);
  let traced = 0;
  const settled = space.numbers.untilSettled(() => {
    const reached = reach(space);
    for (const visit of reached.visits) {
      for (const suspicion of suspicions.get(space.written(visit.node)) ?? []) {
        if (traced > MOST_TRACED || found.has(suspicion) || !isOpen(space, suspicion, visit)) continue;
        const counterexample = counterexampleOf(reached, suspicion, visit);
        if (counterexample) found.set(suspicion, counterexample);
        traced += counterexample?.path.length ?? 1;
      }
    }
    tryEdges(reached);
    return reached;
  });
  return { found, reached: space.numbers.readmitUndecided() ? reach(space) : settled };
}

/** Only a failed search shows that no numbers take an edge. The last are tried first, since their walks take many others. */
function edgeTrial(space: Space): (reached: Reach) => void {
  const { encoding, flow } = space;
  const edges = [...flow.guards, ...space.order.flatMap((node) => node.edges)];
  const inputs = new Set(edges.flatMap(({ when }) => encoding.figuresIn(when)).flatMap((figure) => figure.inputs));
  const taken = new Map<FlowNode | null, Set<number>>();
  const takenFrom = ({ from }: Move) => remember(taken, from && space.written(from), () => new Set<number>());
  const readsInputs = ({ from }: Move) =>
    (from?.edges ?? flow.guards).some(({ when }) => fieldsIn(when).some((field) => inputs.has(field)));
  let traced = 0;

  return ({ roots, visits, arrivals }) => {
    for (const move of [...roots, ...visits.flatMap(({ moves }) => moves)].reverse()) {
      if (traced > MOST_TRACED || takenFrom(move).has(move.index) || !readsInputs(move)) continue;
      const untakenFirst = (node: FlowNode) =>
        arrivals(node).toSorted((a, b) => Number(takenFrom(a).has(a.index)) - Number(takenFrom(b).has(b.index)));
      const found = witnessOf(space, move.to, move.after, (node) => (node === move.to ? [move] : untakenFirst(node)), {
        takesSamples: true,
        assumes: true,
      });
      for (const each of found?.moves ?? []) takenFrom(each).add(each.index);
      traced += found?.moves.length ?? 1;
    }
  };
}
