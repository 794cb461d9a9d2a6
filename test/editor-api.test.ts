import { afterAll, beforeAll, expect, it } from "vitest";
import { CONSOLE_ENV } from "./support/console.ts";
import { modelServer } from "./support/model-server.ts";
import { type Server, startServer } from "./support/serve.ts";
import { SHOP, shopWith, writeProject } from "./support/shop.ts";

const UNSAFE = shopWith("flows.yaml", "to: bait, example_message: the dog", "to: powder, example_message: the dog");
const NO_NEST = shopWith("flows.yaml", "to: gel, outcome", "to: bait, outcome");
const BROKEN = shopWith("flows.yaml", "to: pets,", "to: pest,");

let server: Server;
let model: Awaited<ReturnType<typeof modelServer>>;

async function call(path: string, body?: unknown, prefix = "/v1/admin/tenants/shop") {
  const response = await fetch(server.url + prefix + path, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${CONSOLE_ENV.SENDA_ADMIN_TOKEN}`, "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  return { http: response.status, ...(await response.json()) };
}

beforeAll(async () => {
  model = await modelServer(({ text }) => ({
    route: "diagnose",
    updates: [{ field: "poisoning", value: true, quote: text, certain: true }],
    faq_id: null,
    product_id: null,
  }));
  const env = { ...CONSOLE_ENV, SENDA_MODEL: "openai:scripted", SENDA_MODEL_BASE_URL: model.url };
  server = await startServer({ root: writeProject({ shop: SHOP }), env });
}, 90_000);
afterAll(() => Promise.all([server.stop(), model.close()]));

const SLOW = { timeout: 90_000 };

it("gives the findings of a draft, and a map unless it cannot run", SLOW, async () => {
  const broken = await call("/draft/check", { sources: BROKEN });
  expect(broken.runnable).toBeNull();
  expect(broken.findings[0]).toMatchObject({ rule: "unknown-node", file: "flows.yaml", line: 33 });
  expect((await call("/draft/check", { sources: UNSAFE })).runnable.map).toContain('data-node="pets"');
  expect(await call("/preview", { sources: BROKEN })).toMatchObject({ http: 422, code: "draft_cannot_run" });
});

it("plays a counterexample on a draft whose proof fails, and still withholds the product", SLOW, async () => {
  const [{ rule, counterexample }] = (await call("/draft/check", { sources: UNSAFE })).findings;
  const { state } = await call("/preview", { sources: UNSAFE, play: counterexample });
  expect(rule).toBe("unsafe-product");
  expect(state).toMatchObject({ ...counterexample, product_ids: [] });
});

it("says how far the explorer got, and plays a sequence of its events with a narration", SLOW, async () => {
  const { live } = await call("/versions");
  const { tests } = await call("/versions", { sources: NO_NEST, base: live, dry_run: true });
  expect(tests.exploration.depth).toBeGreaterThanOrEqual(2);

  const events = [
    { type: "answer", answers: { location: "indoor" } },
    { type: "product", change: "recall", product: "sugar_gel" },
    { type: "staff", action: "takeover" },
    { type: "write", read: "surely", facts: { poisoning: true } },
  ];
  const play = (language: string) => call("/preview", { sources: SHOP, events, language });
  const [english, spanish] = [await play("en"), await play("es")];
  expect(english.messages.flatMap(({ code }) => code ?? [])).toEqual([
    "narration",
    "narration",
    "narration",
    "withdrawn",
    "narration",
    "emergency",
  ]);
  expect(english.messages.find(({ products }) => products).products).toMatchObject([{ withdrawn: true }]);
  const narration = ({ messages }) => messages.find(({ code }) => code === "narration").text;
  expect(narration(spanish)).not.toBe(narration(english));
  const back = await call("/preview", { sources: SHOP, snapshot: english.snapshot, action: "retry" });
  expect([english.state.status, back.state.status]).toEqual(["with_staff", "handed_off"]);
});

it("previews buttons and typed text through the model, and stores nothing", SLOW, async () => {
  const { snapshot } = await call("/preview", { sources: NO_NEST, language: "es" });
  const tapped = await call("/preview", { sources: NO_NEST, snapshot, answers: { location: "indoor" } });
  const typed = await call("/preview", { sources: NO_NEST, snapshot, text: "my dog ate it" });
  expect(tapped.state.product_ids).toEqual(["dry_bait"]);
  expect(typed.state.handoff_reason).toBe("poisoning");
  expect((await call("/preview", { sources: SHOP, snapshot, answers: { location: "moon" } })).http).toBe(422);
  const { live } = await call("/versions");
  expect((await call("/versions", { sources: SHOP, base: live, dry_run: true })).impact.replayed).toBe(0);
  expect((await call("/sessions")).items).toEqual([]);
});

it("takes a waiting step's result from the editor, or from a counterexample", SLOW, async () => {
  const flow = `format: 1
name: Orders
start: order
fields: { order: { type: text }, covered: { type: boolean } }
nodes:
  order: { ask: order, text: Which?, next: lookup }
  lookup:
    call: { endpoint: orders, send: [order], into: [covered] }
    edges: [{ when: { covered: true }, to: good }, { otherwise: true, to: bad }]
  good: { say: Covered. }
  bad: { say: Sorry. }
`;
  const sources = { "flows.yaml": flow };
  const { snapshot, awaited } = await call("/preview", { sources, answers: { order: "A1" } });
  expect(awaited).toMatchObject([{ field: "covered", type: "boolean" }]);
  expect((await call("/preview", { sources, snapshot, resolve: { covered: true } })).state.current_node).toBe("good");
  expect((await call("/preview", { sources, snapshot, resolve: {} })).state.current_node).toBe("bad");
  expect((await call("/preview", { sources, snapshot, resolve: { covered: 3 } })).http).toBe(422);
  const play = { facts: { order: "A1", covered: true }, path: ["order", "lookup", "good"] };
  expect((await call("/preview", { sources, play })).state).toMatchObject(play);
});

it("forgets in the preview a fact that the draft no longer allows", SLOW, async () => {
  const { snapshot } = await call("/preview", { sources: SHOP, answers: { location: "indoor" } });
  const { state } = await call("/preview", { sources: shopWith("flows.yaml", "indoor", "inside"), snapshot });
  expect([state.current_node, state.facts]).toEqual(["location", {}]);
});

it.each(["tenant.yaml", "../flows.yaml", "tests/../tenant.yaml", "tests/.x.yaml"])(
  "refuses a file called %s",
  async (name) => {
    const sources = { ...SHOP, [name]: "origins: []" };
    for (const [path, rest] of Object.entries({ "/versions": { base: null }, "/preview": {}, "/draft/check": {} })) {
      expect(await call(path, { sources, ...rest })).toMatchObject({ http: 422, code: "unknown_source" });
    }
  },
);

it("refuses a file past the limit, and a table that cannot be read, with the cause", SLOW, async () => {
  const sources = { ...SHOP, "faq.yaml": "#".repeat(5 * 2 ** 20 + 1) };
  expect(await call("/draft/check", { sources })).toMatchObject({ http: 413, code: "file_too_large" });
  const table = await call("/draft/table", { file: "faq.yaml", text: "id: a", languages: ["en"] });
  expect(table).toMatchObject({ http: 422, detail: "Line 1: This file must be a list." });
});

it("publishes nothing with an error or a failing test", SLOW, async () => {
  const { live: base } = await call("/versions");
  const failing = { ...SHOP, "tests/a.yaml": "- { name: a, turns: [{ expect: { current_node: gel } }] }" };
  expect(await call("/versions", { sources: UNSAFE, base })).toMatchObject({ http: 422, code: "check_failed" });
  expect(await call("/versions", { sources: failing, base })).toMatchObject({ http: 422, code: "tests_failed" });
  expect((await call("/versions")).live).toBe(base);
});

it("reports the impact, lets one of two racing editors win, and rolls back once", SLOW, async () => {
  await call("/sessions", { answers: { location: "indoor" } }, "/v1/tenants/shop");
  const { live: base } = await call("/versions");
  const trial = await call("/versions", { sources: NO_NEST, base, dry_run: true });
  expect(trial).toMatchObject({ status: "dry_run", impact: { replayed: 1, changed: 1 } });

  const drafts = [NO_NEST, shopWith("flows.yaml", "Hello", "Hi")];
  const raced = await Promise.all(drafts.map((sources) => call("/versions", { sources, base })));
  expect(raced.map(({ http }) => http).sort()).toEqual([200, 409]);
  const { live, items } = await call("/versions");
  expect(items.map(({ from }) => from)).toEqual(["browser", "disk"]);
  expect((await call(`/versions/${live}`)).sources).toEqual(drafts[raced.findIndex(({ http }) => http === 200)]);

  expect(await call("/rollback", { to: base, base: live })).toMatchObject({ status: "rolled_back", version: base });
  expect(await call("/rollback", { to: live, base: live })).toMatchObject({ http: 409, code: "stale_base" });
});
