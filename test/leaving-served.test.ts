import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { beginErasure, PubSub, sqliteObjects } from "#store";
import { call, customer } from "./support/customer.ts";
import { eventually } from "./support/eventually.ts";
import { filesWith } from "./support/leaving-contract.ts";
import { runSenda, scratchFolder, startServer } from "./support/serve.ts";
import { SHOP, writeProject } from "./support/shop.ts";

it("finishes after a restart an erasure that was cut short, with the model's cache, and reads the files no more", async () => {
  const [root, cache] = [writeProject({ vivero: SHOP, stays: SHOP }), scratchFolder()];
  const first = await startServer({ root });
  const { dataDir } = first;
  const senda = (...args: string[]) => runSenda([...args, "--root", root], { env: { SENDA_DATA_DIR: dataDir } });
  const one = await customer(first.url, "vivero");
  expect((await senda("tenant", "suspend", "vivero")).code).toBe(0);
  await eventually(async () => (await one.resume()).body.code).toBe("suspended");
  expect((await senda("tenant", "resume", "vivero")).code).toBe(0);
  await eventually(async () => (await one.say("ants on my veranda")).turn).toBe(1);
  await first.kill();

  const objects = sqliteObjects(join(dataDir, "objects.db"));
  await beginErasure({ objects, markers: { pubsub: new PubSub() }, now: () => new Date() }, "vivero");
  await objects.close();
  mkdirSync(join(cache, "heads"));
  writeFileSync(join(cache, "heads", "fitted"), "");
  const second = await startServer({ root, dataDir, env: { SENDA_MODEL_CACHE: cache } });
  onTestFinished(async () => void (await second.kill()));
  expect((await call("GET", `${second.url}/v1/tenants/vivero`)).status).toBe(404);
  await eventually(() => filesWith(dataDir, ["vivero", "veranda", one.id])).toEqual([]);
  await eventually(() => readdirSync(join(cache, "heads"))).toEqual([]);

  expect(await senda("tenant", "erase", "stays")).toMatchObject({ code: 2 });
  expect(await senda("tenant", "erase", "stays", "--confirm", "stays")).toMatchObject({ code: 0 });
  expect((await call("GET", `${second.url}/v1/tenants/stays`)).status).toBe(404);
  expect(await senda("export", "stays", join(scratchFolder(), "file"))).toMatchObject({ code: 2 });
});
