import type { Facts } from "#protocol";
import { factOf, forgetting, sameValue, withAnswers, withoutTrail } from "../facts.ts";
import { perFlow } from "../flow/cache.ts";
import { fieldsIn } from "../flow/condition.ts";
import type { Edge, Flow } from "../flow/flow.ts";
import { signsAt } from "../flow/steps.ts";
import { trailFact, trailIn } from "../position/trail.ts";
import { nodeOf, walk, wayBackOf } from "../position/walk.ts";
import { type FactsAndResults, voidStaleResults } from "./results.ts";

const hasWaysBack = perFlow((flow) => [...flow.nodes.values()].some(({ edges }) => edges.some(({ back }) => back)));

/** Takes each way back that the walk now comes to. `forgotten` is what they then forgot. */
export function takeWaysBack(flow: Flow, before: Facts, now: FactsAndResults): FactsAndResults & { forgotten?: Facts } {
  if (!hasWaysBack(flow)) return now;
  const isChanged = (field: string) => !sameValue(factOf(before, field), factOf(now.facts, field));
  // When an answer that led into a loop is corrected, the laps so far no longer count.
  const isStale = [...fieldsBehindTrail(flow, now.facts)].some(isChanged);
  let held: FactsAndResults & { forgotten?: Facts } = isStale ? { ...now, facts: withoutTrail(now.facts) } : now;
  for (;;) {
    const { stop, node, taken, guard } = walk(flow, held.facts);
    const back = stop === "way_back" && node.edges[taken.at(-1) ?? 0]?.back;
    if (!back) return held;
    const gone = Object.entries(held.facts).filter(([field]) => back.forgets.includes(field));
    const facts = withAnswers(held.facts, { ...forgetting(back.forgets), ...trailFact({ root: guard ?? -1, taken }) });
    held = {
      ...voidStaleResults(flow, held.facts, { ...held, facts }),
      forgotten: { ...held.forgotten, ...Object.fromEntries(gone) },
    };
  }
}

/** The fields that chose the edges of the trail, and that no way back has forgotten since. */
function fieldsBehindTrail(flow: Flow, facts: Facts): Set<string> {
  const { root = -1, taken = [] } = trailIn(facts) ?? {};
  const fields = new Set<string>();
  const backs: Edge[] = [];
  let id = flow.guards[root]?.to ?? flow.start;
  for (const index of taken) {
    const node = nodeOf(flow, id);
    const { edges } = node;
    const edge = edges[index];
    if (!edge) break;
    for (const { when } of edges.slice(0, index + 1)) for (const field of fieldsIn(when)) fields.add(field);
    for (const field of signsAt(node)) fields.add(field);
    const back = wayBackOf(edge, backs);
    for (const field of back?.forgets ?? []) fields.delete(field);
    id = (back ?? edge).to;
  }
  return fields;
}
