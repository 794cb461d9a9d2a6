import fc from "fast-check";
import { expect, it } from "vitest";
import { bruteForce, edgesOf, isSafe, nameOf, walked } from "../../../../test/support/brute-force.ts";
import { randomFlow, randomLoopingFlow } from "../../../../test/support/random-flow.ts";
import { diamonds, versionOf } from "../../../../test/support/shop.ts";
import { walk } from "../position/walk.ts";
import { pathsOf } from "./paths.ts";
import { prove } from "./prove.ts";

const KINDS = [
  ["flows", randomFlow, 150],
  ["flows with ways back", randomLoopingFlow, 80],
] as const;

it.each(KINDS)(
  "finds in random %s what brute force finds, and each counterexample walks to its fault",
  (_, flows, numRuns) => {
    const kinds = new Set<string>();
    const property = fc.property(flows, (flow) => {
      const faults = prove(flow);
      expect(new Set(faults.map((fault) => nameOf(flow, fault)))).toEqual(bruteForce(flow));
      for (const fault of faults) {
        kinds.add(fault.kind);
        if (!("counterexample" in fault)) continue;
        const { facts, path } = fault.counterexample();
        const position = walk(flow, facts);
        expect([position.path.slice(0, path.length), path.at(-1)]).toEqual([path, fault.node.id]);
        expect(
          fault.kind === "dead-end"
            ? position.stop === "dead_end"
            : !fault.node.products.some((id) => isSafe(flow, id, facts)),
        ).toBe(true);
      }
    });
    fc.assert(property, { seed: 3, numRuns });
    expect(kinds.size).toBe(6);
  },
);

it.each(KINDS)(
  "lists each path that brute force walks in random %s, and can cover their edges with fewer",
  (_, flows, runs) => {
    const property = fc.property(flows, (flow) => {
      const all = [...pathsOf(flow, 10_000).paths];
      const covering = [...pathsOf(flow, 0).paths];
      for (const { facts, nodes, taken, guard } of [...all, ...covering]) {
        expect(walk(flow, facts)).toMatchObject({ path: nodes, taken, guard });
      }
      const walks = walked(flow);
      const listed = new Set(all.map(({ guard, taken }) => `${guard}:${taken}`));
      expect(walks.filter(({ stop, guard, taken }) => stop === "ended" && !listed.has(`${guard}:${taken}`))).toEqual(
        [],
      );
      expect([listed.size, pathsOf(flow, all.length - 1).exhaustive]).toEqual([all.length, false]);
      const edges = new Set(walks.flatMap(({ path, taken }) => edgesOf(path, taken)));
      expect(new Set(covering.flatMap(({ nodes, taken }) => edgesOf(nodes, taken)))).toEqual(edges);
    });
    fc.assert(property, { seed: 4, numRuns: runs / 2 });
  },
);

it("proves forty diamonds in a row, and covers them with two paths", () => {
  const { flow } = versionOf(diamonds(40));
  const { exhaustive, paths } = pathsOf(flow, 10_000);
  expect([prove(flow), exhaustive, [...paths].length]).toEqual([[], false, 2]);
});
