import fc from "fast-check";
import { expect, it } from "vitest";
import { prove, type Version } from "#engine";
import { loadTenant } from "#flow";
import { type Model, scriptedModel } from "#model";
import { randomFlow, randomLoopingFlow, randomTableFlow } from "../../../../test/support/random-flow.ts";
import { CHECKOUT } from "../../../../test/support/serve.ts";
import { diamonds, shopWith, versionOf } from "../../../../test/support/shop.ts";
import { Rehearsal } from "../rehearsal.ts";
import { runGeneratedTests } from "./generated-tests.ts";

async function generate(version: Version, live?: Model) {
  const result = await runGeneratedTests(new Rehearsal("shop", version, { model: live }));
  return { ...result, failed: result.cases.filter(({ passed }) => !passed) };
}

it("tests each path, guard, FAQ example and correction of a flow", async () => {
  const { paths, edges, cases, failed } = await generate(versionOf());
  expect([paths, edges, failed]).toEqual([
    { total: 4, passed: 4, exhaustive: true },
    { total: 6, covered: 6, uncovered: [] },
    [],
  ]);
  expect(new Set(cases.map(({ kind }) => kind))).toEqual(new Set(["path", "guard", "faq", "correction"]));
  expect(new Set(cases.map(({ id }) => id)).size).toBe(cases.length);
});

it("passes a guard whose facts also set off a later one, which asks whether it is an emergency", async () => {
  const flow = `format: 1
name: Pool
start: end
fields: { drank: { type: boolean }, child: { type: boolean }, hurt: { type: boolean } }
guards:
  - { when: { drank: true, child: true }, to: person, example_message: my son drank it }
  - { when: { drank: true }, to: hurt, example_message: I drank it }
nodes:
  end: { say: Done. }
  person: { handoff: advice }
  hurt: { ask: hurt, text: Hurt?, edges: [{ when: { hurt: false }, to: end }, { otherwise: true, to: poison }] }
  poison: { handoff: poison, urgent: true }
`;
  expect((await generate(versionOf({ "flows.yaml": flow }))).failed).toEqual([]);
});

it.each(["jardin", "router", "piscina"])("covers every edge of the example %s", async (tenant) => {
  const { edges, failed } = await generate((await loadTenant(CHECKOUT, tenant)).version);
  expect([edges.uncovered, failed]).toEqual([[], []]);
});

it("covers the edges of forty diamonds, and says that it did not run every path", async () => {
  const { paths, edges, notes, failed } = await generate(versionOf(diamonds(40)));
  expect([paths.exhaustive, edges.covered, notes.length, failed]).toEqual([false, 160, 1, []]);
});

it.each([
  ["", randomFlow],
  [" with ways back", randomLoopingFlow],
  [
    " with a table, a wait and a season",
    randomTableFlow.filter(({ nodes }) => [...nodes.values()].every((it) => it.atMost !== 2)),
  ],
])("passes on any random flow%s that is proved sound", async (_, flows) => {
  const knowledge = {
    products: new Map([["p", { id: "p", active: true, name: {}, columns: new Map() }]]),
    faqs: new Map(),
  };
  const sound = flows.filter((flow) => prove(flow).every((fault) => !("counterexample" in fault)));
  const property = fc.asyncProperty(sound, async (flow) => {
    expect((await generate({ id: "random", flow, knowledge })).failed).toEqual([]);
  });
  await fc.assert(property, { seed: 5, numRuns: 40 });
});

it("fails when one message is the example of two answers to a question", async () => {
  const { failed } = await generate(versionOf(shopWith("flows.yaml", "the dog sleeps there", "we have no animals")));
  expect(failed.map(({ name }) => name)).toEqual(["location[2] → nest[1] → pets[2] → bait"]);
});

it("fails when the product gate withholds what a path recommends, but not for a product out of stock", async () => {
  const unsafe = await generate(
    versionOf(shopWith("flows.yaml", "only_if: { pets: false }", "only_if: { pets: true }")),
  );
  const inactive = await generate(
    versionOf(shopWith("products.yaml", "name: Powder,", "name: Powder, active: false,")),
  );
  expect([unsafe.paths.passed, inactive.failed]).toEqual([3, []]);
});

it("fails only the paths of an example that a live model misreads, and reads each example once", async () => {
  const asked: string[] = [];
  const values = {
    "all over the sink": "outdoor",
    "on my roses": "outdoor",
    "there is a hole by the fence": true,
    "we have no animals": false,
    "I found nothing": "unsure",
  };
  const model = scriptedModel(({ text, asked: question }) => {
    asked.push(text);
    return {
      route: "diagnose",
      updates: [{ field: question?.field, value: values[text] ?? true, quote: text, certain: text !== "on my roses" }],
    };
  });
  const { failed, paths, notes } = await generate(versionOf(), model);
  expect([paths.passed, failed.map(({ kind }) => kind), notes.length]).toEqual([3, ["path", "guard", "faq"], 1]);
  expect(new Set(asked).size).toBe(asked.length);
});
