import { type Answers, type Facts, factOf, sameValue, withAnswers } from "./facts.ts";
import type { Flow, FlowNode, TaskNode } from "./flow.ts";
import { perFlow } from "./per-flow.ts";
import type { Snapshot } from "./snapshot.ts";
import { nodeOf, walk } from "./walk.ts";

/** What an `approve`, `call` or `assess` step came to. */
export interface TaskResult {
  readonly node: string;
  /** The fields that the step fills and, for an approval, staff's corrections. */
  readonly facts: Facts;
  readonly evidence?: Readonly<Record<string, Evidence>> | undefined;
  /** The endpoint or the model gave no valid answer, for some field at least. */
  readonly failed?: boolean | undefined;
}

export interface Evidence {
  /** Checked to occur in what the customer gave. */
  readonly quote: string;
  /** The model's words, for staff alone. */
  readonly reason: string;
}

/** What is remembered of a step that has a result. */
export interface Settled {
  /** Its inputs that were outcomes of the walk. The others are facts, whose changes are seen as they happen. */
  readonly concluded: Facts;
  readonly failed: boolean;
}

export const isTask = (node: FlowNode): node is TaskNode => "fills" in node;

/** The step that fills each field. No customer may set or see these. */
export const fillers = perFlow(
  (flow): ReadonlyMap<string, TaskNode> =>
    new Map([...flow.nodes.values()].filter(isTask).flatMap((node) => node.fills.map((field) => [field, node]))),
);

export function customerFacts<T>(flow: Flow, facts: Readonly<Record<string, T>>): Readonly<Record<string, T>> {
  const filled = fillers(flow);
  return filled.size === 0 ? facts : Object.fromEntries(Object.entries(facts).filter(([field]) => !filled.has(field)));
}

/** A step's inputs as the walk has them when it gets there, and those of them that are outcomes. Undefined off the path. */
export function inputsAt(flow: Flow, facts: Facts, node: TaskNode): { inputs: Facts; concluded: Facts } | undefined {
  const { path, taken } = walk(flow, facts);
  const at = path.indexOf(node.id);
  if (at < 0) return undefined;
  const outcomes: Facts = Object.assign(
    {},
    ...taken.slice(0, at).map((index, step) => nodeOf(flow, path[step] ?? "").edges[index]?.outcome),
  );
  const among = (all: Facts) =>
    Object.fromEntries(
      node.inputs.filter((field) => Object.hasOwn(all, field)).map((field) => [field, all[field]]),
    ) as Facts;
  return { inputs: among({ ...facts, ...outcomes }), concluded: among(outcomes) };
}

export const forgetting = (fields: readonly string[]): Answers =>
  Object.fromEntries(fields.map((field) => [field, null]));

/**
 * Voids each result whose inputs are no longer those it was given for, and then those that were built on it.
 * `fresh` is the step whose result has just come, with `before` holding its own corrections.
 */
export function settle(
  flow: Flow,
  before: Facts,
  now: Pick<Snapshot, "facts" | "results" | "evidence">,
  fresh?: { readonly node: TaskNode; readonly facts: Facts },
): Pick<Snapshot, "facts" | "results" | "evidence"> {
  if (!now.results) return now;
  let { facts } = now;
  const results = new Map(Object.entries(now.results));
  const isVoid = (node: TaskNode, { concluded }: Settled) => {
    const given = node === fresh?.node ? fresh.facts : before;
    const reached = inputsAt(flow, facts, node)?.concluded ?? concluded;
    return (
      node.fills.every((field) => factOf(facts, field) === undefined) ||
      node.inputs.some(
        (field) =>
          !sameValue(factOf(given, field), factOf(facts, field)) ||
          !sameValue(factOf(concluded, field), factOf(reached, field)),
      )
    );
  };
  for (let size = -1; size !== results.size; ) {
    size = results.size;
    for (const [id, settled] of results) {
      const node = nodeOf(flow, id);
      if (!isTask(node) || !isVoid(node, settled)) continue;
      results.delete(id);
      facts = withAnswers(facts, forgetting(node.fills));
    }
  }
  const evidence = Object.entries(now.evidence ?? {}).filter(([field]) => factOf(facts, field) !== undefined);
  return { facts, results: Object.fromEntries(results), evidence: Object.fromEntries(evidence) };
}
