import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { fillDemo } from "#demo";
import { Rehearsal } from "#harness";
import { isTimeTurn } from "#protocol";
import { audit, pull, replay } from "#release";
import { retell } from "../services/admin/src/golden/retell.ts";
import { versionOf, writeProject } from "./support/shop.ts";
import { openShop, SECRET } from "./support/stored-shop.ts";
import { LEAF_TABLE, tableShop } from "./support/table-shop.ts";
import { timedShop } from "./support/timed-shop.ts";

const HOUR = 3_600_000;

/** Its clock begins an hour into June, by UTC. */
async function shopWithClock(sources) {
  let time = Date.UTC(2030, 5, 1, 1);
  const shop = await openShop(sources, undefined, () => new Date(time));
  const pass = (hours: number) => {
    time += hours * HOUR;
  };
  return { ...shop, pass };
}

/** A customer who asks for a reminder, comes back after 30 hours, and finds the water clear. */
async function retested() {
  const shop = await shopWithClock(timedShop());
  const address = { answers: { "reminder:email": "ana@example.com" } };
  const { id, claim, send } = await shop.talk({ answers: { cloudy: true } }, { action: "remind" }, address);
  shop.pass(30);
  await shop.chat.resume(claim);
  await send({ answers: { cloudy: false, fish: true } });
  return { shop, id, turns: (await shop.sessions.load("shop", id)).turns() };
}

describe("a replay", () => {
  it("finds no change where there is none", async () => {
    const { shop } = await retested();
    const same = { replayed: 1, changed: 0, unfinished: 0 };
    expect(await shop.impact(timedShop())).toMatchObject(same);
    expect(await replay(shop.sessions, "shop", versionOf(timedShop()))).toMatchObject(same);
  });

  it.each([
    ["24h", "12h", { wait_ms: 24 * HOUR }, { wait_ms: 12 * HOUR }],
    ["14d", "1d", { feedback_after_ms: 14 * 24 * HOUR }, { feedback_after_ms: 24 * HOUR }],
  ])("tells that %s has become %s", async (from, to, before, after) => {
    const { shop } = await retested();
    expect(await shop.impact(timedShop([from, to]))).toMatchObject({
      changed: 1,
      unfinished: 0,
      examples: [{ kind: "wait", before, after }],
    });
  });

  it("lets a new wait end where the customer stayed away for long enough, and stops at it otherwise", async () => {
    const withStep = (step: string) =>
      timedShop(
        ["start: water", "start: first"],
        ["nodes:", `nodes:\n  first: { ask: cloudy, next: second }\n  second: { ${step}, next: stock }`],
      );
    const shop = await shopWithClock(withStep("say: Stir."));
    const [slow, quick] = [
      await shop.talk({ answers: { cloudy: true } }),
      await shop.talk({ answers: { cloudy: true } }),
    ];
    await quick.send({ answers: { fish: true } });
    shop.pass(2);
    await slow.send({ answers: { fish: true } });
    const { examples, stopped_at } = await shop.impact(withStep("wait: 1h"));
    expect(stopped_at).toEqual([{ name: "second", count: 1 }]);
    expect(examples.find(({ session_id }) => session_id === slow.id).after).toMatchObject({ wait_ms: HOUR });
  });

  it("takes time turns and reminders on a version that has no use for time", async () => {
    const { shop } = await retested();
    const timeless = timedShop(
      ["wait: 24h", "say: Stir."],
      [", feedback_after: 14d", ""],
      ["month: [6, 7, 8]", "cloudy: false"],
    );
    const version = versionOf(timeless);
    expect(await replay(shop.sessions, "shop", version, version)).toMatchObject({ replayed: 1, changed: 0 });
  });

  it("gives a turn that recorded no month the one in the tenant's time zone", async () => {
    const shop = await shopWithClock({
      ...timedShop(),
      "flows.yaml":
        "format: 1\nname: Pond\nstart: water\nfields: { cloudy: { type: boolean } }\nnodes:\n  water: { ask: cloudy, text: Cloudy?, next: done }\n  done: { say: Done. }",
    });
    await shop.talk({ answers: { cloudy: false } });
    expect((await shop.impact(timedShop(), "Europe/Madrid")).changed).toBe(1);
    expect((await shop.impact(timedShop(), "America/Lima")).changed).toBe(0);
  });

  it("tells of another diagnosis, even where the product stays", async () => {
    const shop = await openShop(tableShop());
    await shop.talk({ answers: { colour: "green", spots: false, sticky: true, size: 2, places: ["bud"] } });
    const swapped = LEAF_TABLE.replace(/aphids|scale/g, (row) => (row === "scale" ? "aphids" : "scale"));
    const diagnosis = (trouble: string) => ({ product_ids: ["soap"], identified: { trouble } });
    expect(await shop.impact(tableShop(swapped))).toMatchObject({
      by_kind: { diagnosis: 1 },
      examples: [{ before: diagnosis("aphids"), after: diagnosis("scale") }],
    });
    const secret = tableShop(swapped, ["label: Trouble,", "label: Trouble, sensitive: true,"]);
    expect(JSON.stringify(await shop.impact(secret))).not.toMatch(/aphids|scale/);
  });
});

it("audits time turns and reminders, and finds a turn whose time was altered", async () => {
  const { shop, id, turns } = await retested();
  expect(turns.filter(isTimeTurn)).toHaveLength(1);
  expect(await audit(shop, SECRET, ["shop"])).toMatchObject({ passed: true, sessions: 1 });
  await shop.rewrite(`sessions/${id}`, (text) => text.replace(/("timing":\{[^}]*"month":)6/, "$17"));
  expect(await audit(shop, SECRET, ["shop"])).toMatchObject({ passed: false, faults: [{ kind: "altered" }] });
});

it("retells a conversation as a golden test with its month and its wait", async () => {
  const { turns } = await retested();
  const { conversation, left } = await retell(new Rehearsal("shop", versionOf(timedShop())), "en", turns);
  expect([conversation.month, left.size]).toEqual([6, 0]);
  expect(conversation.turns.slice(-2)).toMatchObject([{ wait: "1 day" }, { expect: { current_node: "shade" } }]);
});

it("pulls a table with its flow", async () => {
  const shop = await openShop(tableShop());
  const edited = LEAF_TABLE.replace("2..6", "2..7");
  const root = writeProject({ shop: tableShop() });
  await shop.edit(tableShop(edited));
  expect(await pull(shop, root, "shop")).toMatchObject({ written: ["flows/shop/troubles.csv"] });
  expect(readFileSync(join(root, "flows/shop/troubles.csv"), "utf8")).toBe(edited);
});

it.each([
  ["a table", tableShop()],
  ["a wait", timedShop(["month: [6, 7, 8]", "month: { gte: 1 }"])],
])(
  "makes a demo of a flow with %s that has later answers, no reminder, and nothing in the future",
  async (_, sources) => {
    const shop = await shopWithClock(sources);
    const { tenant } = (await shop.talk()).claim;
    const ports = { ...shop, secret: SECRET, release: "test", canMail: true, review: async () => {} };
    const ids = await fillDemo(ports, tenant, { count: 60, seed: "1" });
    const turns = (await Promise.all(ids.map((id) => shop.sessions.load("shop", id)))).flatMap((it) => it.turns());
    expect([turns.some(isTimeTurn), turns.some(({ later_feedback }) => later_feedback)]).toEqual([true, true]);
    expect(turns.filter(({ at, timing }) => timing.remind_by || new Date(at) > shop.now())).toEqual([]);
    expect(await audit(shop, SECRET, ["shop"])).toMatchObject({ passed: true });
  },
);
