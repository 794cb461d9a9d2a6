import fc from "fast-check";
import { expect, it } from "vitest";
import { bruteForce, edgesOf, isSafe, nameOf, walked } from "../../../../test/support/brute-force.ts";
import { everyCombination, randomLoopingTableFlow, randomTableFlow } from "../../../../test/support/random-flow.ts";
import type { Flow } from "../flow/flow.ts";
import { isIdentify } from "../flow/steps.ts";
import { walk } from "../position/walk.ts";
import { pathsOf } from "./paths.ts";
import { prove } from "./prove.ts";

const KINDS = [
  ["flows with a table", randomTableFlow, 25],
  ["flows with a table and ways back", randomLoopingTableFlow, 15],
] as const;

/** Each combination in both halves of the year, with the wait over. */
function everyAnswer({ fields }: Flow) {
  const waited = [...fields.keys()].find((name) => name.startsWith("waited:"));
  return [3, 9].flatMap((month) => everyCombination.map((facts) => ({ ...facts, month, [waited]: true })));
}

/** A table with no signs gives its only row, and is unsure between two. */
const withRows = (flow: Flow, candidates: string[]): Flow => ({
  ...flow,
  nodes: new Map(
    [...flow.nodes].map(([id, node]) => [id, isIdentify(node) ? { ...node, table: { candidates, signs: [] } } : node]),
  ),
});

it("finds in random flows what brute force finds with every result that any table could give", () => {
  const property = fc.property(randomTableFlow, (flow) => {
    const answers = everyAnswer(flow);
    const walks = [["a"], ["b"], ["c"], ["a", "b"]].flatMap((rows) => walked(withRows(flow, rows), answers));
    expect(new Set(prove(flow).map((fault) => nameOf(flow, fault)))).toEqual(bruteForce(flow, walks));
  });
  fc.assert(property, { seed: 5, numRuns: 15 });
});

it.each(KINDS)(
  "misses no fault in random %s, and shows nearly every real one with answers that walk to it",
  (_, flows, numRuns) => {
    const counts = { played: 0, missed: 0 };
    const property = fc.property(flows, (flow) => {
      const real = bruteForce(flow, walked(flow, everyAnswer(flow)));
      const faults = prove(flow);
      const names = faults.map((fault) => nameOf(flow, fault));
      expect(names).toEqual(
        expect.arrayContaining([...real].filter((name) => /^(dead-end|unsafe|no-safe)/.test(name))),
      );
      for (const fault of faults.filter((each) => "counterexample" in each)) {
        const { facts, path, assumed } = fault.counterexample();
        if (assumed && real.has(nameOf(flow, fault))) counts.missed += 1;
        if (assumed) continue;
        if (path.some((id) => isIdentify(flow.nodes.get(id)))) counts.played += 1;
        const position = walk(flow, facts);
        expect(position.path.slice(0, path.length)).toEqual(path);
        if (fault.kind === "dead-end") expect(position.stop).toBe("dead_end");
        else expect(fault.node.products.filter((id) => isSafe(flow, id, facts))).toEqual([]);
      }
    });
    fc.assert(property, { seed: 6, numRuns });
    // The search for answers is not exhaustive.
    expect(counts.missed).toBeLessThan(counts.played / 10);
  },
);

it.each(KINDS)("lists in random %s only paths that their facts walk, and nearly all of them", (_, flows, numRuns) => {
  const counts = { paths: 0, unlisted: 0, edges: 0, uncovered: 0 };
  const property = fc.property(flows, (flow) => {
    const [all, covering] = [10_000, 0].map((most) => [...pathsOf(flow, most).paths]);
    for (const { facts, nodes, taken, guard } of [...all, ...covering]) {
      expect(walk(flow, facts)).toMatchObject({ path: nodes, taken, guard });
      expect(facts.month).toBeTypeOf("number");
    }
    const endings = walked(flow, everyAnswer(flow)).filter(({ stop }) => stop === "ended");
    const paths = new Set(endings.map(({ guard, taken }) => `${guard}:${taken}`));
    const edges = new Set(endings.flatMap(({ path, taken }) => edgesOf(path, taken)));
    counts.paths += paths.size;
    counts.edges += edges.size;
    for (const { guard, taken } of all) paths.delete(`${guard}:${taken}`);
    for (const edge of covering.flatMap(({ nodes, taken }) => edgesOf(nodes, taken))) edges.delete(edge);
    counts.unlisted += paths.size;
    counts.uncovered += edges.size;
  });
  fc.assert(property, { seed: 7, numRuns });
  // The search for answers is not exhaustive.
  expect(counts.unlisted).toBeLessThan(counts.paths / 20);
  expect(counts.uncovered).toBeLessThan(counts.edges / 20);
});
