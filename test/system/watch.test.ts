import { appendFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { call, customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { type Server, startServer } from "../support/serve.ts";
import { chain, SHOP, shopWith, writeProject } from "../support/shop.ts";

const BROKEN = shopWith("flows.yaml", "to: gel", "to: gell");
const asking = (field: string) => shopWith("flows.yaml", "start: location", `start: ${field}`)["flows.yaml"];

const root = writeProject({
  ...Object.fromEntries(["renamed", "burst", "spoilt", "stock", "settings", "moved"].map((name) => [name, SHOP])),
  mended: BROKEN,
});
const flowOf = (tenant: string) => join(root, "flows", tenant, "flows.yaml");
let server: Server;
let model: Awaited<ReturnType<typeof modelServer>>;

beforeAll(async () => {
  model = await modelServer(() => ({}));
  // Under SENDA_MODEL=none, a tenant's own choice of model would never be looked at.
  const env = { SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: model.url };
  server = await startServer({ root, env, args: ["--watch"] });
}, 60_000);

afterAll(async () => {
  expect(await server.stop()).toBe(0);
  await model.close();
});

const firstNode = async (tenant: string) => (await customer(server.url, tenant)).first.state.current_node;
const printed = (text: string) => eventually(() => server.output.stderr).toContain(text);

it("serves each save of an editor that renames its draft over the file", async () => {
  for (const node of ["nest", "pets", "location"]) {
    writeFileSync(`${flowOf("renamed")}.tmp`, asking(node));
    renameSync(`${flowOf("renamed")}.tmp`, flowOf("renamed"));
    await eventually(() => firstNode("renamed")).toBe(node);
  }
});

it("ends on the last of a burst of writes", async () => {
  for (const node of ["nest", "location", "nest", "pets"]) {
    writeFileSync(flowOf("burst"), "");
    for (const line of asking(node).split("\n")) appendFileSync(flowOf("burst"), `${line}\n`);
  }
  await eventually(() => firstNode("burst")).toBe("pets");
});

it("prints the findings of a broken save, and serves the last good flow until it is mended", async () => {
  writeProject({ spoilt: BROKEN }, root);
  await printed('"spoilt" keeps serving');
  expect(server.output.stderr).toMatch(/flows\/spoilt\/flows\.yaml:\d+:\d+ error unknown-node/);
  expect(await firstNode("spoilt")).toBe("location");
  writeFileSync(flowOf("spoilt"), asking("nest"));
  await eventually(() => firstNode("spoilt")).toBe("nest");
});

it("starts a tenant that was broken at start once it is mended", async () => {
  expect((await call("POST", `${server.url}/v1/tenants/mended/sessions`, {})).status).toBe(503);
  writeProject({ mended: SHOP }, root);
  await eventually(() => firstNode("mended")).toBe("location");
});

it("serves a new tenant, and sees the knowledge folder that it gets later", async () => {
  writeProject({ added: chain(1) }, root);
  await eventually(() => firstNode("added")).toBe("n0");
  writeProject({ added: { "faq.yaml": "- { id: hours }" } }, root);
  await printed("knowledge/added/faq.yaml:1:");
});

it("serves a saved product", async () => {
  writeProject({ stock: { "products.yaml": SHOP["products.yaml"].replace("name: Gel", "name: Syrup") } }, root);
  const advice = async () => JSON.stringify(await (await customer(server.url, "stock")).press({ location: "indoor" }));
  await eventually(advice).toContain("Syrup");
});

it("outlives a bad model in tenant.yaml, and takes the next good settings", async () => {
  writeProject({ settings: { "tenant.yaml": "model: opneai" } }, root);
  await printed('"settings" keeps serving');
  expect(server.output.stderr).toContain("opneai");
  expect(await firstNode("settings")).toBe("location");

  const origin = "https://shop.example";
  writeProject({ settings: { "tenant.yaml": `origins: [${origin}]` } }, root);
  const start = () => call("POST", `${server.url}/v1/tenants/settings/sessions`, {}, { origin });
  await eventually(async () => (await start()).headers.get("access-control-allow-origin")).toBe(origin);
});

it("keeps serving while a tenant's folder is gone, and follows the one that replaces it", async () => {
  rmSync(join(root, "flows", "moved"), { recursive: true });
  await printed('"moved" keeps serving');
  expect(await firstNode("moved")).toBe("location");
  writeProject({ moved: { "flows.yaml": asking("pets") } }, root);
  await eventually(() => firstNode("moved")).toBe("pets");
});
