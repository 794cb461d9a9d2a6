import { UNSURE } from "../facts.ts";
import { fieldsIn, namesUnsure } from "../flow/condition.ts";
import type { Edge, Flow, FlowNode } from "../flow/flow.ts";
import { assessedFields, identifiedFields, isIdentify } from "../flow/steps.ts";
import { NONE } from "./diagram.ts";
import { reach, type Visit } from "./reach.ts";
import { type Move, Space } from "./space.ts";

/** An edge that leads to a conclusion while `field` has no finding, though some finding would have led elsewhere. */
interface Unfounded {
  readonly edge: Edge;
  readonly field: string;
}

/**
 * Where an assessed or identified field that is `unsure` passes for one that was settled. Throws `TooComplex` rather
 * than miss one.
 */
export function unfoundedEdges(flow: Flow): Unfounded[] {
  const [assessed, identified] = [assessedFields(flow), identifiedFields(flow)];
  if (assessed.size + identified.size === 0) return [];
  const space = new Space(flow);
  const { encoding } = space;
  const { sets } = encoding;

  function couldTurn(field: string, move: Move, { moves }: Visit): boolean {
    const unsure = encoding.where(field, (value) => value === UNSURE);
    if (sets.and(move.before, unsure) === NONE) return false;
    const settled = encoding.where(field, (value) => value !== undefined && value !== UNSURE);
    // After an edge for each row, `otherwise` is the way to write `unsure`.
    if (identified.has(field) && sets.and(move.before, settled) === NONE) return false;
    const withFinding = sets.and(
      sets.free(sets.and(move.before, unsure), [...encoding.variablesOf([field]), ...encoding.figuresOn([field])]),
      settled,
    );
    return moves.some((other) => other.index !== move.index && sets.and(other.before, withFinding) !== NONE);
  }

  const found = new Map<Edge, Unfounded>();
  // The nodes from which the customer can still be told something, which a hand-off alone does not do.
  const concluding = new Set<FlowNode>();
  for (const visit of reach(space).visits.toReversed()) {
    const { edges, kind } = space.written(visit.node);
    const onward = visit.moves.filter(({ to }) => concluding.has(to));
    if (kind === "say" || kind === "recommend" || onward.length > 0) concluding.add(visit.node);
    // Elsewhere, an identified field may be the customer's own "I don't know".
    const own = isIdentify(visit.node) ? visit.node.identifies : undefined;
    const read = new Set(
      edges.flatMap(({ when }) => fieldsIn(when)).filter((name) => assessed.has(name) || name === own),
    );
    for (const move of onward) {
      const edge = edges[move.index] as Edge;
      const field = [...read].find((name) => !namesUnsure(edge.when, name) && couldTurn(name, move, visit));
      if (field !== undefined) found.set(edge, { edge, field });
    }
  }
  return [...found.values()];
}
