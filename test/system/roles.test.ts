import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { changeShelf } from "#release";
import { sqliteObjects } from "#store";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { call, customer } from "../support/customer.ts";
import { eventually } from "../support/eventually.ts";
import { modelServer } from "../support/model-server.ts";
import { type Receiver, receiver } from "../support/receiver.ts";
import { runSenda, type Server, scratchFolder, startServer } from "../support/serve.ts";
import { shopWith, writeProject } from "../support/shop.ts";

const root = writeProject({ shop: shopWith("flows.yaml", "see the nest?", "see the nest? {{ notes }}") });

describe("an orchestrator and a graph that run apart", () => {
  const SENDA_INTERNAL_SECRET = "a secret with spaces in it";
  let model: Awaited<ReturnType<typeof modelServer>>;
  let collector: Receiver;
  let graph: Server;
  let front: Server;

  beforeAll(async () => {
    const updates = [{ field: "location", value: "outdoor", quote: "roses", certain: true }];
    [model, collector] = await Promise.all([modelServer(() => ({ route: "diagnose", updates })), receiver()]);
    const dataDir = scratchFolder();
    const start = (role: string, env = {}) => {
      const tracing = {
        OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
        OTEL_SERVICE_NAME: role,
        OTEL_BSP_SCHEDULE_DELAY: "600000",
      };
      return startServer({ root, dataDir, args: ["--role", role], env: { SENDA_INTERNAL_SECRET, ...tracing, ...env } });
    };
    graph = await start("graph");
    const hosted = { SENDA_MODEL: "openai:test", SENDA_MODEL_BASE_URL: model.url };
    front = await start("orchestrator", { ...hosted, SENDA_GRAPH_URL: graph.url, SENDA_RATE_LIMIT: "off" });
  }, 120_000);
  afterAll(() => Promise.all([front?.stop(), graph?.stop(), model.close(), collector.close()]));

  it("serve only their own routes", async () => {
    expect((await call("GET", `${graph.url}/readyz`)).body.roles).toEqual(["graph"]);
    expect((await call("POST", `${graph.url}/v1/tenants/shop/sessions`, {})).body.code).toBe("no_such_route");
    expect((await call("POST", `${graph.url}/internal/run-turn`, {})).status).toBe(401);
  });

  it("pass on a question's markup, in which a customer's words are escaped", async () => {
    const { first } = await customer(front.url, "shop", { answers: { location: "outdoor", notes: "**a**" } });
    expect(first.question.markup).toContain("\\*\\*a");
  });

  it("take back a card that another process has recalled, and show it to nobody after", async () => {
    const ana = await customer(front.url, "shop", { answers: { location: "indoor" } });
    const stores = storesOver(sqliteObjects(join(front.dataDir, "objects.db")), () => new Date());
    await changeShelf(stores, "shop", [{ id: "sugar_gel", withdrawn: true }]).finally(() => stores.objects.close());
    await eventually(async () => (await ana.resume()).body.state.product_ids).toEqual([]);
    const { first } = await customer(front.url, "shop", { answers: { location: "indoor" } });
    expect([ana.first.state.product_ids, first.state.handoff_reason]).toEqual([["sugar_gel"], "product_unavailable"]);
  });

  it("take a flood when rate limits are off", async () => {
    const sends = Array.from({ length: 250 }, () =>
      call("POST", `${front.url}/v1/tenants/shop/sessions`, { language: 1 }),
    );
    expect(new Set((await Promise.all(sends)).map(({ status }) => status))).toEqual(new Set([400]));
  });

  it("trace a typed turn from HTTP to the model and the other role, under the envelope's id, and flush on stopping", async () => {
    const ana = await customer(front.url);
    expect((await ana.say("on my roses, Xochimilco")).state.current_node).toBe("nest");
    expect(await Promise.all([front.stop(), graph.stop()])).toEqual([0, 0]);

    const lines = front.output.stderr.split("\n").filter((line) => line.includes(ana.id));
    const { trace_id } = lines.map((line) => JSON.parse(line)).find(({ turn }) => turn === 1);
    await eventually(() => collector.requests.map(({ path }) => path)).toContain("/v1/traces");
    const attributeOf = ({ attributes }, name) => Object.values(attributes.find(({ key }) => key === name).value)[0];
    const spans = collector.requests
      .flatMap(({ body }) => JSON.parse(body).resourceSpans)
      .flatMap(({ resource, scopeSpans }) =>
        scopeSpans.flatMap(({ spans }) =>
          spans.map((span) => ({ ...span, role: attributeOf(resource, "service.name") })),
        ),
      )
      .filter(({ traceId }) => traceId === trace_id);
    const lineage = (span) => {
      const parent = spans.find(({ spanId }) => spanId === span.parentSpanId);
      return parent ? `${lineage(parent)} > ${span.name}` : span.name;
    };
    const request = "POST /v1/tenants/:tenant/sessions/:id/messages";
    expect(spans.map((span) => `${span.role}: ${lineage(span)}`).sort()).toEqual([
      `graph: ${request} > run-turn > POST /internal/run-turn`,
      `orchestrator: ${request}`,
      `orchestrator: ${request} > run-turn`,
      `orchestrator: ${request} > store`,
      `orchestrator: ${request} > understand`,
      `orchestrator: ${request} > understand > model`,
    ]);
    expect(
      attributeOf(
        spans.find(({ name }) => name === "model"),
        "gen_ai.usage.input_tokens",
      ),
    ).toBe(100);
    for (const word of ["Xochimilco", "roses", ana.first.token, SENDA_INTERNAL_SECRET]) {
      expect(collector.requests.map(({ body }) => body).join()).not.toContain(word);
    }
  });
});

it.each([
  ["orchestrator", {}, "SENDA_GRAPH_URL must be set"],
  ["orchestrator", { SENDA_GRAPH_URL: "http://graph.invalid" }, "SENDA_INTERNAL_SECRET must be set"],
  ["worker", {}, "SENDA_ORCHESTRATOR_URL must be set"],
  ["cook", {}, "The roles are orchestrator, graph"],
])("does not start the role %s with %j, and says why", async (role, env, cause) => {
  const args = ["serve", "--root", root, "--port", "0", "--role", role];
  const { code, stdout, stderr } = await runSenda(args, { env: { SENDA_DATA_DIR: scratchFolder(), ...env } });
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  expect(stderr).not.toContain("    at ");
});
