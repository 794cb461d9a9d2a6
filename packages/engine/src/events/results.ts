import type { Facts, Snapshot, TaskResult, Value } from "#protocol";
import { factOf, forgetting, sameValue, withAnswers } from "../facts.ts";
import type { Flow, TaskNode } from "../flow/flow.ts";
import { compute } from "../flow/formula.ts";
import { isIdentify, isTask, settableFields, taskAt } from "../flow/steps.ts";
import { whyInvalid } from "../flow/validate.ts";
import { nodeOf, walk } from "../position/walk.ts";
import { revise } from "./revise.ts";

export type FactsAndResults = Pick<Snapshot, "facts" | "results" | "evidence">;
type StoredResult = NonNullable<Snapshot["results"]>[string];

/** What does not fit this flow is left out, so that a stored result can be replayed on another version. */
export function takeResult(
  flow: Flow,
  before: FactsAndResults,
  { node: id, facts: given, evidence, failed = false }: TaskResult,
): FactsAndResults {
  const node = flow.nodes.get(id);
  if (!node || !isTask(node)) return before;
  const fitting = Object.entries(given).filter(([name, value]) => {
    const field = flow.fields.get(name);
    return field && settableFields(node).includes(name) && !whyInvalid(field, value);
  });
  const facts = revise(flow, before.facts, Object.fromEntries(fitting));
  const concluded = inputsAt(flow, facts, node)?.concluded ?? {};
  const settled = { concluded, failed: failed || factOf(before.results ?? {}, id)?.failed === true };
  const quoted = Object.entries(before.evidence ?? {}).filter(([field]) =>
    sameValue(factOf(before.facts, field), factOf(facts, field)),
  );
  const results = { ...before.results, [id]: settled };
  const now = { facts, results, evidence: { ...Object.fromEntries(quoted), ...evidence } };
  return voidStaleResults(flow, before.facts, now, { node, facts });
}

/** The facts without the result of the last call on the path that failed, so that it is made again. */
export function withoutFailedCall(flow: Flow, { facts, results = {} }: FactsAndResults): Facts {
  const nodes = walk(flow, facts).path.map((id) => nodeOf(flow, id));
  const failed = nodes.findLast(
    (node) => taskAt(node)?.onFailure === "offer_retry" && factOf(results, node.id)?.failed,
  );
  return failed && isTask(failed) ? withAnswers(facts, forgetting(failed.fills)) : facts;
}

/** A step's inputs as the walk has them when it gets there, and those of them that are outcomes. Undefined off the path. */
export function inputsAt(flow: Flow, facts: Facts, node: TaskNode): { inputs: Facts; concluded: Facts } | undefined {
  const { path, taken, laps, identified } = walk(flow, facts);
  const at = path.lastIndexOf(node.id);
  if (at < 0) return undefined;
  let outcomes: Facts = {};
  for (const [step, index] of taken.slice(0, at).entries()) {
    const passed = nodeOf(flow, path[step] ?? "");
    const { back, outcome } = passed.edges[index] ?? {};
    if (isIdentify(passed))
      outcomes = withAnswers(outcomes, { [passed.identifies]: identified?.get(passed.id)?.value ?? null });
    const forgotten = back && laps.includes(step + 1) ? forgetting(back.forgets) : undefined;
    if (forgotten || outcome) outcomes = withAnswers(outcomes, { ...forgotten, ...outcome });
  }
  const among = (all: Facts) =>
    Object.fromEntries(
      node.inputs.filter((field) => Object.hasOwn(all, field)).map((field) => [field, all[field]]),
    ) as Facts;
  const inputs: Record<string, Value> = among({ ...facts, ...outcomes });
  for (const computed of node.computed ?? []) {
    const value = compute(computed, inputs);
    if (value !== undefined) inputs[computed.name] = value;
  }
  return { inputs, concluded: among(outcomes) };
}

/**
 * Voids each result whose inputs are no longer those it was given for, and then those that were built on it.
 * `fresh` is the step whose result has just come, with the facts after its own corrections.
 */
export function voidStaleResults(
  flow: Flow,
  before: Facts,
  now: FactsAndResults,
  fresh?: { readonly node: TaskNode; readonly facts: Facts },
): FactsAndResults {
  if (!now.results) return now;
  let { facts } = now;
  const results = new Map(Object.entries(now.results));
  const isVoid = (node: TaskNode, { concluded }: StoredResult) => {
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
