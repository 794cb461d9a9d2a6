import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { call, codesOf, customer } from "./support/customer.ts";
import { eventStream } from "./support/event-stream.ts";
import { eventually } from "./support/eventually.ts";
import { type InternalApi, internalApi } from "./support/internal-api.ts";
import { modelServer } from "./support/model-server.ts";
import { type Receiver, receiver } from "./support/receiver.ts";
import { type Server, startServer } from "./support/serve.ts";
import { SHOP, writeProject } from "./support/shop.ts";

const secrets = Object.fromEntries(
  ["SENDA_SECRET", "SENDA_INTERNAL_SECRET", "SENDA_ADMIN_TOKEN", "SENDA_MODEL_API_KEY", "HOOK_SECRET"].map((name) => [
    name,
    randomUUID(),
  ]),
);
const asRole = { authorization: `Bearer ${secrets.SENDA_INTERNAL_SECRET}` };
const SMALLTALK = { route: "smalltalk", updates: [] };

let release = () => {};
const held = new Promise((resolve) => (release = () => resolve(SMALLTALK)));
/** By a message's first word. The faulty ones quote the customer, as providers and models do. */
const REPLIES = {
  hold: () => held,
  refuse: (text) => ({
    status: 400,
    body: { error: { message: `${text} ${secrets.SENDA_MODEL_API_KEY}`, code: text } },
  }),
  babble: (text) => text,
  invent: (text) => ({
    route: "diagnose",
    faq_id: text,
    updates: [
      { field: text, value: text, quote: text },
      { field: "location", value: text, quote: text },
    ],
  }),
};

let model: Awaited<ReturnType<typeof modelServer>>;
let hook: Receiver;
let root: string;
let server: Server;
let inner: InternalApi;

async function start(env: object, dataDir?: string) {
  const settings = {
    ...secrets,
    SENDA_MODEL: "openai:test",
    SENDA_MODEL_BASE_URL: model.url,
    SENDA_LOG_LEVEL: "debug",
  };
  server = await startServer({ root, dataDir, env: { ...settings, ...env }, args: ["--internal-port", "0"] });
  inner = await internalApi(server, secrets.SENDA_INTERNAL_SECRET);
}

beforeAll(async () => {
  model = await modelServer(({ text }) => REPLIES[text.split(" ")[0]]?.(text) ?? SMALLTALK);
  hook = await receiver();
  root = writeProject({
    shop: { ...SHOP, "tenant.yaml": `webhook: { url: "${hook.url}", secret_env: HOOK_SECRET }` },
    busy: SHOP,
    thrifty: { ...SHOP, "tenant.yaml": "daily_model_calls: 2" },
    odd: { ...SHOP, "tenant.yaml": "model: nonesuch:x" },
  });
  await start({});
});
afterAll(() => Promise.all([server.stop(), model.close(), hook.close()]));

/** Starts sessions until one is refused: within twice the limit, since a minute may end on the way. */
async function flood(headers: (count: number) => Record<string, string> = () => ({})) {
  for (let count = 0; count < 250; count++) {
    const answer = await call("POST", `${server.url}/v1/tenants/busy/sessions`, {}, headers(count));
    if (answer.status !== 201) return { ...answer, count };
  }
  return undefined;
}

it("stops only the tenant whose model is wrong, and says where to look", async () => {
  const { status, body } = await call("POST", `${server.url}/v1/tenants/odd/sessions`, {});
  expect([status, body.code]).toEqual([503, "tenant_unavailable"]);
  expect(body.detail).toContain('"model" in its settings');
  expect(server.output.stderr).toContain('odd: "model" in tenant.yaml is "nonesuch:x"');
  expect(Object.keys((await call("GET", `${server.url}/readyz`)).body.tenants).sort()).toEqual([
    "busy",
    "shop",
    "thrifty",
  ]);
});

describe("the internal API", () => {
  it("is absent from the public port, and wants its own secret on its own", async () => {
    const ana = await customer(server.url);
    const session = `/internal/tenants/shop/sessions/${ana.id}`;
    const others = [{}, ana.headers, { authorization: `Bearer ${secrets.SENDA_ADMIN_TOKEN}` }];
    for (const [method, path] of [
      ["GET", session],
      ["DELETE", session],
      ["POST", `${session}/turns`],
      ["POST", "/internal/run-turn"],
    ]) {
      expect((await call(method, server.url + path, undefined, asRole)).body.code).toBe("no_such_route");
      for (const headers of others) expect((await call(method, inner.url + path, undefined, headers)).status).toBe(401);
    }
    expect((await call("GET", inner.url + session, undefined, asRole)).body).toMatchObject({ format: 2, id: ana.id });
    expect((await ana.resume(inner.url)).body.code).toBe("no_such_route");
  });

  it("applies a staff turn once, however often it is sent", async () => {
    const ana = await customer(server.url);
    await inner.staff(ana.id, "takeover");
    const answers = await Promise.all([1, 2, 3].map(() => inner.staff(ana.id, "reply", "Hello", "same")));
    expect(answers.map(({ body }) => body.turn)).toEqual([2, 2, 2]);
    expect((await inner.staff(ana.id, "reply", "Other", "same")).status).toBe(409);
  });
});

describe("server-sent events", () => {
  it("carry the turns that the customer did not make, and resume after Last-Event-ID", async () => {
    const ana = await customer(server.url);
    const live = await eventStream(server.url, ana);
    expect(live.response.headers.get("content-type")).toBe("text/event-stream");
    const awkward = "one\n\nid: 99\r\ndata: 🐜";
    await inner.staff(ana.id, "takeover");
    await ana.say("is anyone there?");
    await inner.staff(ana.id, "reply", awkward);
    await eventually(live.events).toMatchObject([
      { id: "1", state: { status: "with_staff" } },
      { id: "3", messages: [{ role: "staff", text: awkward }] },
    ]);
    live.close();

    await inner.staff(ana.id, "reply", "while you were away");
    for (const [last, ids] of [
      ["3", ["4"]],
      ["nonsense", ["1", "3", "4"]],
    ] as const) {
      const resumed = await eventStream(server.url, ana, last);
      await eventually(() => resumed.events().map(({ id }) => id)).toEqual(ids);
      resumed.close();
    }
  });

  it("need the session's token, and end when it is erased", async () => {
    const [ana, ben] = [await customer(server.url), await customer(server.url)];
    expect((await eventStream(server.url, { ...ana, headers: ben.headers })).response.status).toBe(404);
    const stream = await eventStream(server.url, ana);
    await ana.erase();
    expect(await stream.ended).toBe("cleanly");
  });
});

describe("/openapi.json", () => {
  it("is valid OpenAPI", async () => {
    expect(await new Validator().validate((await call("GET", `${server.url}/openapi.json`)).body)).toEqual({
      valid: true,
    });
  });

  it("describes real requests, answers and problems", async () => {
    const { paths, components } = (await call("GET", `${server.url}/openapi.json`)).body;
    const ajv = new Ajv2020({ strict: false });
    const fits = (schema, value) => ajv.validate(schema, value) || ajv.errorsText();
    const ana = await customer(server.url);
    const sessions = "/v1/tenants/{tenant}/sessions";
    const say = (message_id, message) => ["post", `${sessions}/{id}/messages`, { message_id, ...message }];
    const exchanges = [
      [200, "get", "/v1/tenants/{tenant}"],
      [201, "post", sessions, { language: "es", answers: { location: "indoor" } }],
      [200, ...say("a", { text: "hello" })],
      [200, ...say("b", { answers: { location: "indoor", rooms: ["bath"], notes: null } })],
      [200, ...say("c", { action: "handoff" })],
      [409, ...say("c", { action: "back" })],
      [422, ...say("d", { answers: { location: "moon" } })],
      [200, "get", `${sessions}/{id}`],
      [204, "delete", `${sessions}/{id}`],
      [404, "get", `${sessions}/{id}`],
      ...["/chat/{tenant}", "/healthz", "/readyz"].map((path) => [200, "get", path]),
    ];
    for (const [status, method, path, body] of exchanges) {
      const { requestBody, responses } = paths[path][method];
      if (body) expect(fits(requestBody.content["application/json"].schema, body)).toBe(true);
      const url = server.url + path.replace("{tenant}", "shop").replace("{id}", ana.id);
      const answer = await call(method.toUpperCase(), url, body, ana.headers);
      expect(answer.status).toBe(status);
      const { content = {} } = status < 400 ? responses[status] : components.responses.Problem;
      const type = answer.headers.get("content-type")?.split(";")[0];
      expect(Object.keys(content)).toEqual(type ? [type] : []);
      if (type?.endsWith("json"))
        expect([fits(content[type].schema, answer.body), fits(content[type].schema, {})]).toEqual([
          true,
          expect.any(String),
        ]);
    }
  });
});

it("leaves no word of an erased conversation in any file of the data folder", async () => {
  const holding = (word: string) =>
    readdirSync(server.dataDir, { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes(word))
      .map(({ name }) => name);
  const [ana, ben] = [await customer(server.url), await customer(server.url)];
  for (let turn = 0; turn < 5; turn++) {
    await ana.say(`I am ${"zanzibarian ".repeat(300)}`);
    await ben.say("I am patagonian");
  }
  await ana.press({ notes: "zanzibarian", poisoning: true });
  await inner.staff(ana.id, "takeover");
  await inner.staff(ana.id, "reply", "Dear zanzibarian");
  await eventually(() => hook.about(ana.id)).not.toEqual([]);
  expect(holding("zanzibarian")).not.toEqual([]);

  expect((await ana.erase()).status).toBe(204);
  await eventually(() => holding("zanzibarian")).toEqual([]);
  expect(holding("patagonian")).not.toEqual([]);
});

it("logs each turn as JSON, with none of the customer's words and no secret", async () => {
  const from = server.output.stderr.lastIndexOf("\n") + 1;
  const ana = await customer(server.url);
  for (const manner of ["greet", "refuse", "babble", "invent"]) await ana.say(`${manner} quetzalcoatl`);
  await ana.send({ answers: { location: "quetzalcoatl", quetzalcoatl: true } });
  await call("POST", `${server.url}${ana.path}/messages?quetzalcoatl`, '{ "text": quetzalcoatl', ana.headers);
  await ana.send({
    message_id: "quetzalcoatl",
    answers: { notes: "quetzalcoatl", phone: "555 010 0199", poisoning: true },
  });

  const own = () =>
    server.output.stderr
      .slice(from)
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line))
      .filter(({ session_id }) => session_id === ana.id);
  await eventually(own).toContainEqual(
    expect.objectContaining({ msg: "webhook", type: "handoff", state: "delivered" }),
  );
  const turns = own().filter(({ msg }) => msg === "turn");
  expect(turns.map(({ turn, errors }) => [turn, errors.length > 0])).toEqual([
    [0, false],
    [1, false],
    [2, true],
    [3, true],
    [4, true],
    [5, false],
  ]);
  for (const word of ["quetzalcoatl", "010 0199", ana.first.token, ...Object.values(secrets)]) {
    expect(server.output.stdout + server.output.stderr).not.toContain(word);
  }
});

it("answers a flood with 429 and Retry-After, whatever address it claims, and only at that tenant", async () => {
  const refused = await flood((count) => ({ "x-forwarded-for": `203.0.113.${count}` }));
  expect(refused).toMatchObject({ status: 429, body: { code: "rate_limited" } });
  expect(refused?.count).toBeGreaterThanOrEqual(120);
  expect(refused?.headers.get("retry-after")).toMatch(/^([1-9]|[1-5]\d|60)$/);
  expect((await customer(server.url)).first.turn).toBe(0);
});

describe("in order, across restarts", () => {
  const spends = async () =>
    !codesOf(await (await customer(server.url, "thrifty")).say("hello")).includes("model_unavailable");
  const today = () => new Date().toISOString().slice(0, 10);
  let spentOn: string;

  it("calls the model no more often than daily_model_calls", async () => {
    spentOn = today();
    const calls = [await spends(), await spends(), await spends()];
    expect(calls).toEqual([true, true, today() === spentOn ? false : expect.any(Boolean)]);
  });

  it("answers the turn under way when told to stop, and lets no event stream hold it", async () => {
    const ana = await customer(server.url);
    const stream = await eventStream(server.url, ana);
    const underWay = ana.send({ text: "hold on" });
    await eventually(() => model.requests.map(({ text }) => text)).toContain("hold on");

    const stopped = server.stop();
    expect(await stream.ended).toBe("cleanly");
    await eventually(() => call("GET", `${server.url}/readyz`).catch(() => "closed")).toBe("closed");
    release();
    expect(await underWay).toMatchObject({ status: 200, body: { turn: 1 } });
    expect(await stopped).toBe(0);

    await start({ SENDA_TRUST_PROXY: "on", SENDA_INTERNAL_SECRET: "" }, server.dataDir);
    expect((await ana.resume(server.url)).body.turn).toBe(1);
  });

  it("remembers that the day's model calls are spent", async () => {
    expect(await spends()).toEqual(today() === spentOn ? false : expect.any(Boolean));
  });

  it("shuts the internal API to everyone when it has no secret", async () => {
    for (const authorization of ["", "Bearer", "Bearer undefined", asRole.authorization]) {
      expect((await call("POST", `${inner.url}/internal/run-turn`, {}, { authorization })).status).toBe(401);
    }
  });

  it("counts by the address that a trusted proxy adds, and not by one that the client put before it", async () => {
    const refused = await flood((count) => ({ "x-forwarded-for": `198.51.100.${count}, 203.0.113.1` }));
    expect(refused?.status).toBe(429);
    const other = await call(
      "POST",
      `${server.url}/v1/tenants/busy/sessions`,
      {},
      { "x-forwarded-for": "203.0.113.2" },
    );
    expect(other.status).toBe(201);
  });
});
