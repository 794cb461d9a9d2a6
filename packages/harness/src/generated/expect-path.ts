import { isDeepStrictEqual } from "node:util";
import {
  columnsIn,
  columnsOf,
  fieldsIn,
  figureInputsAt,
  fitAt,
  fitTest,
  hazardsIn,
  holds,
  isHandoff,
  isUrgent,
  nodeOf,
  type Path,
  rivalsOf,
  rulesFor,
  type Version,
  walk,
} from "#engine";
import type { State } from "#protocol";
import { Mismatch } from "../test-result.ts";
import { forksOf } from "./script.ts";

export function expectSame(what: string, key: string, got: unknown, wanted: unknown): void {
  if (!isDeepStrictEqual(got, wanted))
    throw new Mismatch(`${what} is ${JSON.stringify(got)}, and should be ${JSON.stringify(wanted)}.`, {
      code: "differs",
      key,
      got,
      wanted,
    });
}

/** Asserts that a conversation is at the end of `path`, with its products. With none that is in stock and fits, it must hand off. */
export function expectPath({ flow, knowledge }: Version, path: Path, state: State): void {
  // The facts of one guard may set off another too, whose emergency comes first until its own questions are answered.
  const others =
    path.guard === null ? [] : hazardsIn(flow, path.facts).filter((it) => it.position.guard !== path.guard);
  const isOvertaken = others.some(({ position }) => isDeepStrictEqual(position.path, state.path));
  if (isOvertaken && state.emergency && !isDeepStrictEqual(state.path, path.nodes)) {
    expectSame("The recommendation", "product_ids", state.product_ids, []);
    return;
  }
  const products = new Set<string>();
  /** Worked out from, or found safe by, answers that a way back has forgotten since. They need no longer be offered. */
  const ofPastLaps = new Set<string>();
  let reason: string | null = null;
  const lastLap = path.laps ? (walk(flow, path.facts).laps.at(-1) ?? 0) : 0;
  const forgotten = forksOf(flow, path).flatMap(({ edge }) => edge.back?.forgets ?? []);
  const isRuledByLap = (id: string) =>
    rulesFor(flow, id).some(({ onlyIf }) => fieldsIn(onlyIf).some((field) => forgotten.includes(field)));
  for (const [at, id] of path.nodes.entries()) {
    const node = nodeOf(flow, id);
    if (isHandoff(node)) reason = node.reason;
    if (!("products" in node)) continue;
    // The plain reading of the rules, with none of the engine's short cuts.
    const fit = fitAt(node);
    const fits = fit && fitTest(flow, fit, { ...state.facts, ...state.outcomes });
    const isProved = !node.selector && at >= lastLap;
    let shown = 0;
    for (const id of node.products) {
      if (shown === node.selector?.limit) break;
      const product = knowledge.products.get(id);
      if (!product?.active || product.inStock === false || fits?.(columnsOf(product, columnsIn(fit))) === false)
        continue;
      if (!isProved && !rulesFor(flow, id).every(({ onlyIf }) => holds(onlyIf, state.facts))) continue;
      if ([...rivalsOf(flow, id).keys()].some((rival) => products.has(rival))) continue;
      if (at < lastLap && (figureInputsAt(flow, node).length > 0 || node.products.some(isRuledByLap)))
        ofPastLaps.add(id);
      else ofPastLaps.delete(id);
      products.add(id);
      shown++;
    }
    if (shown === 0 && at === path.nodes.length - 1) reason = "product_unavailable";
  }
  // An emergency takes back what was recommended on the way to it.
  if (path.nodes.some((id) => isUrgent(nodeOf(flow, id)))) products.clear();
  expectSame("The path", "path", state.path, path.nodes);
  const due = [...products].filter((id) => !ofPastLaps.has(id) || state.product_ids.includes(id));
  expectSame("The recommendation", "product_ids", state.product_ids, due);
  expectSame("The hand-off", "handoff_reason", state.handoff_reason, reason);
  if (reason === null && walk(flow, path.facts).stop === "ended")
    expectSame("The status", "status", state.status, "completed");
}
