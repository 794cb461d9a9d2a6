import { describe, expect, it } from "vitest";
import type { Sources } from "#flow";
import { versionOf } from "../../../../test/support/shop.ts";
import { generatedTable, LEAF_TABLE, tableShop } from "../../../../test/support/table-shop.ts";
import { timedShop } from "../../../../test/support/timed-shop.ts";
import { Rehearsal } from "../rehearsal.ts";
import { runGeneratedTests } from "./generated-tests.ts";

async function generate(sources: Sources) {
  const { cases, edges, notes } = await runGeneratedTests(new Rehearsal("shop", versionOf(sources)));
  return {
    uncovered: edges.uncovered,
    notes,
    failures: cases.flatMap(({ failure }) => failure ?? []),
    passed: (wanted: string) => cases.filter(({ kind, passed }) => passed && kind === wanted).map(({ name }) => name),
  };
}

const ROWS = ["rust", "blight", "aphids", "scale", "mildew"].map((row) => `which: ${row}`);

const startAt = (step: string): [string, string] => ["start: which", `start: ${step}`];
const withStep = (step: string): [string, string] => ["nodes:", `nodes:\n  ${step}`];

describe("a table", () => {
  it("has each row played, each edge covered and a sign corrected", async () => {
    const { failures, uncovered, passed, notes } = await generate(tableShop());
    expect([failures, uncovered, notes]).toEqual([[], [], []]);
    expect(passed("row")).toEqual(ROWS);
    expect(passed("correction")).not.toEqual([]);
  });

  it("fails a row that needs more questions than it may ask", async () => {
    const { failures } = await generate(tableShop(LEAF_TABLE, ["troubles.csv", "troubles.csv\n    at_most: 1"]));
    expect(failures).toContainEqual(expect.stringMatching(/row "scale" end as "unsure".*raise at_most, which is 1/));
  });

  it("only names the rows that cannot be told apart", async () => {
    const twins = LEAF_TABLE.replace(/^scale.*/m, "scale,green|black,no,yes,1..3,stem|bud");
    const { failures, passed, notes } = await generate(tableShop(twins));
    expect([failures, passed("row").length]).toEqual([[], 3]);
    expect(notes).toEqual([expect.stringContaining("which: aphids; which: scale")]);
  });

  it("is reached with each row's own answer to an earlier question", async () => {
    const shop = tableShop(LEAF_TABLE, startAt("first"), withStep("first: { ask: colour, next: which }"));
    const { failures, passed } = await generate(shop);
    expect([failures, passed("row")]).toEqual([[], ROWS]);
  });

  it("does not fail the rows that an earlier step leads elsewhere", async () => {
    const step =
      "first: { ask: sticky, edges: [{ when: { sticky: true }, to: soap }, { otherwise: true, to: which }] }";
    const { failures, passed } = await generate(tableShop(LEAF_TABLE, startAt("first"), withStep(step)));
    expect(failures).toEqual([]);
    expect(passed("row")).toEqual(expect.arrayContaining(["which: rust", "which: blight", "which: mildew"]));
  });

  it("does not fail a row whose sign is an emergency", async () => {
    const { failures } = await generate(tableShop(LEAF_TABLE, ["{ ill: true }", "{ colour: white }"]));
    expect(failures).toEqual([]);
  });

  it("is played in the month that a row needs, and after a wait", async () => {
    const table =
      "trouble,colour,month\nrust,orange,1..6\nblight,orange,7..12\naphids,green,\nscale,brown,\nmildew,white,";
    const { failures, passed } = await generate(
      tableShop(table, startAt("first"), withStep("first: { wait: 1h, next: which }")),
    );
    expect([failures, passed("row")]).toEqual([[], ROWS]);
  });

  it("may be large", async () => {
    const { failures, passed } = await generate(generatedTable(100, 20));
    expect([failures, passed("row").length]).toEqual([[], 100]);
  });
});

it("takes paths through waits and months, and lets each time pass once", async () => {
  const { failures, uncovered, passed } = await generate(timedShop());
  expect([failures, uncovered]).toEqual([[], []]);
  expect(passed("time").sort()).toEqual(["settle: after 1 day", "shade: after 14 days"]);
});
