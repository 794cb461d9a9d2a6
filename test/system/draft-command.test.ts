import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { addTenant, PubSub, sqliteObjects, Versions } from "#store";
import { PLAN, PRODUCTS } from "../../packages/drafter/src/fixtures/bikes.ts";
import { examplesFor, LINER, POOL_DESCRIPTION, POOL_PRODUCTS } from "../../packages/drafter/src/fixtures/replies.ts";
import { modelServer } from "../support/model-server.ts";
import { runSenda, scratchFolder, startServer } from "../support/serve.ts";

const SLOW = { timeout: 240_000 };

let model: Awaited<ReturnType<typeof modelServer>>;
beforeAll(async () => {
  model = await modelServer(({ text }) => {
    if (text.includes("Task: write")) return examplesFor(text);
    if (text.includes(POOL_DESCRIPTION)) return LINER;
    return text.includes("Be formal") ? { ...PLAN, greeting: "Good day.\u001b[2J" } : PLAN;
  });
});
afterAll(() => model.close());

function project(name = "openai:scripted") {
  const root = scratchFolder();
  const table = join(root, "stock.csv");
  writeFileSync(table, PRODUCTS);
  const env = { SENDA_MODEL: name, SENDA_MODEL_BASE_URL: model.url };
  return {
    root,
    table,
    draft: (args: string[], input?: string) => runSenda(["draft", ...args, "--root", root], { env, input }),
  };
}

it("goes from a sentence to a served tenant, with the approval in a later process", SLOW, async () => {
  const { root, table, draft } = project();
  const { id, hash, status, map } = JSON.parse(
    (await draft(["Help with flat tyres", "--json", "--from", table])).stdout,
  );
  expect([status, existsSync(join(root, "flows"))]).toEqual(["waiting", false]);
  expect(map).toContain("Tyre sealant");
  expect((await draft(["--list"])).stdout).toMatch(new RegExp(`^${id} +waiting .*Help with flat tyres`));

  const approved = await draft(["--resume", id, "--approve", hash]);
  expect(approved).toMatchObject({ code: 0, stdout: expect.stringContaining("wrote    flows/shop/flows.yaml") });

  const server = await startServer({ root });
  const answers = { trouble: "it_loses_air", tubeless: "yes" };
  const started = await fetch(`${server.url}/v1/tenants/shop/sessions`, {
    method: "POST",
    body: JSON.stringify({ answers }),
  })
    .then((response) => response.json())
    .finally(server.stop);
  expect(started.state).toMatchObject({ status: "completed", product_ids: ["sealant"] });
});

it("asks in a terminal: whether to wait for a small model, then for changes, then for the decision", SLOW, async () => {
  const { root, table, draft } = project("openai:tiny-1b");
  const args = ["Tyres", "--tenant", "bikes", "--interactive", "--from", table];
  const calls = model.requests.length;
  expect((await draft(args, "\n")).stderr).toContain("too small to draft well");
  expect(model.requests).toHaveLength(calls);

  const { code, stdout } = await draft(args, "y\nwhat\nc\nBe formal\nr\n");
  expect(stdout).toMatch(/greeting: Hello![\s\S]*Good day[\s\S]*was rejected/);
  expect([code, stdout.includes("\u001b"), existsSync(join(root, "flows"))]).toEqual([0, false, false]);
});

it("asks about each safety rule, and publishes for a tenant that only the store has", SLOW, async () => {
  const { root, draft } = project();
  const objects = await sqliteObjects(join(root, ".senda", "objects.db"));
  onTestFinished(() => objects.close());
  const versions = new Versions(objects);
  await addTenant({ objects, markers: { pubsub: new PubSub() } }, "pools");
  const changes = { "products.csv": POOL_PRODUCTS };
  await versions.copies
    .drafts("pools")
    .at("ana")
    .update(() => ({ revision: 1, base: null, changes }));

  const { stdout } = await draft([POOL_DESCRIPTION, "--tenant", "pools", "--interactive"], "y\n\n\na\nl\n");
  const [id, rule] = [/--resume (\S+)/.exec(stdout)[1], /.*Safety rule (\w+) \(to confirm/s.exec(stdout)[1]];
  expect(await draft(["--resume", id, "--approve"])).toMatchObject({ code: 2, stderr: expect.stringContaining(rule) });
  expect((await draft(["--resume", id, "--confirm-rule", rule, "--approve"])).code).toBe(0);
  const { sources } = await versions.load("pools", (await versions.pointer("pools")).version);
  expect([sources["products.csv"], existsSync(join(root, "flows"))]).toEqual([POOL_PRODUCTS, false]);
});

it.each([
  [["Tyres"], "Drafting needs a model"],
  [["Tyres", "--approve"], "A decision needs --resume"],
  [["Tyres", "--from", "missing.txt"], "Cannot read missing.txt: it does not exist"],
  [["--resume", "nothing"], 'There is no draft "nothing"'],
])("says why %j cannot run", SLOW, async (args, why) => {
  expect(await project("none").draft(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(why) });
});
