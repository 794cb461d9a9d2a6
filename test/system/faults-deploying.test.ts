import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { indexPending } from "#worker";
import { call, customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { startFaultProxy } from "../support/fault-proxy.ts";
import { freePorts, type S3Server, startS3 } from "../support/real-servers.ts";
import { type Receiver, receiver } from "../support/receiver.ts";
import { runSenda, type ServerOptions, scratchFolder, startServer } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { workshop } from "../support/workshop.ts";

let s3: S3Server;
let hook: Receiver;
beforeAll(async () => {
  [s3, hook] = await Promise.all([startS3(), receiver()]);
});
afterAll(() => Promise.all([s3?.stop(), hook?.close()]));

async function serve(options: ServerOptions) {
  const server = await startServer(options);
  onTestFinished(async () => void (await server.kill()));
  return server;
}

it.each([
  ["ignore-conditions", "ignores If-None-Match"],
  ["ignore-if-match", "ignores If-Match"],
  ["down", "s3://senda/"],
] as const)("does not start on a store with the fault %s, and says why", async (fault, cause) => {
  const proxy = await startFaultProxy(s3);
  onTestFinished(proxy.stop);
  proxy.set(fault);
  const env = { ...s3.freshEnv(proxy.endpoint), SENDA_SECRET: randomUUID() };
  const result = await runSenda(["serve", "--root", writeProject({ shop: SHOP }), "--port", "0"], { env });
  expect(result).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toContain(env.AWS_SECRET_ACCESS_KEY);
});

it("refuses turns clearly while the graph role is down, and takes them once when it is back", async () => {
  const [graphPort, innerPort] = await freePorts(2);
  const env = {
    ...s3.freshEnv(),
    SENDA_SECRET: randomUUID(),
    SENDA_INTERNAL_SECRET: randomUUID(),
    SENDA_GRAPH_URL: `http://127.0.0.1:${graphPort}`,
    SENDA_ORCHESTRATOR_URL: `http://127.0.0.1:${innerPort}`,
  };
  const past = await workshop({ shop: `retention_days: 1\nwebhook: { url: "${hook.url}" }` }, env);
  past.advance(-2 * 24 * 3_600_000);
  const expired = await past.customer();
  await indexPending(past);

  const { root, dataDir } = past.settings;
  const role = (...args: string[]) => serve({ root, dataDir, env, args: ["--role", ...args] });
  const startGraph = () => role("graph", "--port", String(graphPort));
  const [graph, front] = await Promise.all([
    startGraph(),
    role("orchestrator", "--internal-port", String(innerPort)),
    role("worker"),
  ]);
  const ana = await customer(front.url);
  await graph.kill();

  const message = { message_id: "once", answers: { poisoning: true } };
  for (const { status, body, headers } of [
    await ana.send(message),
    await call("POST", `${front.url}/v1/tenants/shop/sessions`, {}),
  ]) {
    expect([status, body.code, headers.get("retry-after")]).toEqual([503, "role_unavailable", "2"]);
    expect(body.detail).toContain("The graph role is not answering");
  }
  expect((await ana.resume()).body.turn).toBe(0);

  await startGraph();
  expect([(await ana.send(message)).body.turn, (await ana.send(message)).body.turn]).toEqual([1, 1]);
  await eventually(() => hook.about(ana.id)).toHaveLength(1);
  // The worker has no writer of its own, so this goes through the orchestrator.
  await eventually(expired.stored).toBe("erased");
});

it("moves a shop from the embedded store to S3, where its conversations go on and pass the audit", async () => {
  const root = writeProject({ shop: { ...SHOP, "tenant.yaml": `webhook: { url: "${hook.url}" }` } });
  const old = await serve({ root });
  const [ana, alarmed, gone] = await Promise.all([1, 2, 3].map(() => customer(old.url)));
  await Promise.all([ana.press({ location: "outdoor" }), alarmed.press({ poisoning: true }), gone.erase()]);
  await eventually(() => hook.about(alarmed.id)).toHaveLength(1);
  expect(await old.stop()).toBe(0);

  const store = s3.freshEnv();
  const copy = () =>
    runSenda(["store", "copy", "--root", root, "--json"], { env: { ...store, SENDA_DATA_DIR: old.dataDir } });
  const first = await copy();
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining("Set SENDA_SECRET") });

  const env = { ...store, SENDA_SECRET: JSON.parse(readFileSync(join(old.dataDir, "secret.json"), "utf8")).secret };
  const moved = await serve({ root, env });
  expect((await ana.press({ can_find_nest: false }, moved.url)).state.product_ids).toEqual(["dry_bait"]);
  expect((await gone.resume(moved.url)).status).toBe(404);
  const later = await customer(moved.url, "shop", { answers: { poisoning: true } });
  await eventually(() => hook.about(later.id)).toHaveLength(1);
  expect(hook.about(alarmed.id)).toHaveLength(1);

  const [again, audit] = await Promise.all([
    copy(),
    runSenda(["audit", "--root", root, "--json"], { env: { ...env, SENDA_DATA_DIR: scratchFolder() } }),
  ]);
  expect([again.code, JSON.parse(again.stdout).conflicts]).toEqual([1, [`tenants/shop/sessions/${ana.id}.json`]]);
  expect([audit.code, JSON.parse(audit.stdout)]).toMatchObject([0, { passed: true, sessions: 3, turns: 6 }]);
  expect((await ana.resume(moved.url)).body.turn).toBe(2);
});
