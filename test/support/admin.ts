import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pino } from "pino";
import { Accounts, type AdminPorts, adminApi, consolePages } from "#admin";
import { connectionCache } from "#channel";
import { Chat, Refusal, type Tenant } from "#conversation";
import { loadTenant, type Sources } from "#flow";
import { createApp, RateLimiter } from "#http";
import { scriptedModel } from "#model";
import { chatApi } from "#orchestrator";
import type { Review, StaffRole } from "#protocol";
import { liveVersion, loadSettings, openSettings, publishFiles, publishSettings } from "#release";
import { entryOf, readRegister, sqliteIndex, sqliteObjects, wasErased } from "#store";
import { buildIndex } from "#worker";
import { movingByApi } from "../../packages/cli/src/backup/moving-by-api.ts";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { CHECKOUT, scratchFolder } from "./serve.ts";
import { SHOP, writeProject } from "./shop.ts";

export const TOKEN = "the-admin-token-of-this-test";
export const PASSWORD = "correct horse battery";

type Headers = Record<string, string>;

/** The chat and admin APIs in this process, on the embedded stores, with a clock and a model that the test sets. */
export async function startAdmin(
  files: Record<string, Sources> = { shop: SHOP, other: SHOP },
  more: Partial<AdminPorts> = {},
  { canMail = false } = {},
) {
  const folder = scratchFolder();
  const root = writeProject(files);
  const clock = { time: Date.parse("2030-01-01T00:00:00Z") };
  const now = () => new Date(clock.time++);
  const [secret, log] = ["the secret of this test", pino({ level: "silent" })];
  const objects = await sqliteObjects(join(folder, "objects.db"));
  const index = sqliteIndex(join(folder, "index.db"));
  const stores = { ...storesOver(objects, now), index };

  const readings = new Map<string, object>();
  const model = scriptedModel(({ text }) => {
    if (!readings.has(text)) throw new Error("The model is down.");
    return { route: "diagnose", updates: [], faq_id: null, product_id: null, ...readings.get(text) };
  });
  const tenants = new Map<string, Tenant>();
  for (const name of Object.keys(files)) {
    const { version, sources, settings, settingsText, findings } = await loadTenant(root, name);
    if (!version) throw new Error(JSON.stringify(findings));
    await publishFiles(stores, name, version, sources);
    if (settingsText) await publishSettings(stores, root, name, settingsText);
    tenants.set(name, { name, settings, model });
  }
  /** Stands for a server's `Tenants`, whose models a test cannot set. */
  async function refresh(name: string) {
    const register = await readRegister(objects);
    const state = entryOf(register, name)?.state ?? (wasErased(register, name) ? "erasing" : "active");
    if (state === "erasing") return void tenants.delete(name);
    const settings = openSettings({ secret }, name, await loadSettings(stores, name), await liveVersion(stores, name));
    tenants.set(name, { model, ...tenants.get(name), name, settings, isSuspended: state === "suspended" });
  }
  const tenant = (name: string) => {
    if (!tenants.has(name)) throw new Refusal("not_found", "No such tenant.");
    return tenants.get(name) as Tenant;
  };

  /** Stands for the reviewer: it stores a review with the findings that the test has put here. */
  const findings: Review["findings"][number][] = [];
  async function review({ name }: Tenant, id: string): Promise<Review> {
    const turn = (await stores.sessions.load(name, id))?.last.turn ?? 0;
    const versioned = { prompt_version: "1", schema_version: "1", model_id: "scripted", errors: [] };
    const made = {
      format: 1,
      turn,
      at: now().toISOString(),
      status: "reviewed",
      needs_human: findings.length > 0,
      findings,
      ...versioned,
    };
    await stores.sessions.of(name, id, "reviews").at(made.at).put(made);
    return made as Review;
  }

  const chat = new Chat({ ...stores, secret, release: "test", now, canMail });
  const ports = {
    ...stores,
    writer: chat.turns,
    tenant,
    tenants: () => [...tenants.values()],
    stopped: () => [],
    moving: movingByApi({ ...stores, secret, auditSecrets: { secret }, root, log }, folder),
    refresh,
    publicUrl: () => url,
    connections: connectionCache({}),
    review,
    counters: new RateLimiter(undefined, secret, now),
    secret,
    token: TOKEN,
    examples: CHECKOUT,
    log,
    now,
    ...more,
  } as AdminPorts;
  const stopping = new AbortController();
  const customers = chatApi({
    chat,
    compiled: stores.compiled,
    objects,
    tenant,
    widgetFile: "",
    counters: undefined,
    stopping: stopping.signal,
  });
  const consoleFolder = join(folder, "console");
  const server = createApp({ log }, customers, adminApi(ports), consolePages(consoleFolder)).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  /** A path without a leading slash is under /v1/admin/tenants/. */
  const client =
    (own: Headers) =>
    async (method: string, path: string, body?: unknown, headers: Headers = {}) => {
      const response = await fetch(url + (path.startsWith("/") ? path : `/v1/admin/tenants/${path}`), {
        method,
        headers: { ...own, ...headers },
        body: body === undefined || body instanceof Buffer || body instanceof FormData ? body : JSON.stringify(body),
      });
      const bytes = Buffer.from(await response.arrayBuffer());
      const text = bytes.toString();
      const isJson = response.headers.get("content-type")?.includes("json");
      return {
        status: response.status,
        headers: response.headers,
        bytes,
        text,
        body: isJson ? JSON.parse(text) : undefined,
      };
    };
  const anyone = client({});
  const bearer = (token: string) => client({ authorization: `Bearer ${token}` });
  const browserOf = ({ headers, body }: Awaited<ReturnType<typeof anyone>>) => {
    const cookie = headers.get("set-cookie")?.split(";")[0] ?? "";
    return Object.assign(client({ cookie, "x-csrf-token": body.csrf_token }), { cookie });
  };
  const signIn = async (name: string, password = PASSWORD) => {
    const answer = await anyone("POST", "/v1/admin/sign-in", { name, password });
    if (answer.status !== 200) throw new Error(answer.text);
    return browserOf(answer);
  };

  return {
    url,
    root,
    ports,
    chat,
    clock,
    findings,
    readings,
    tenants,
    consoleFolder,
    anyone,
    bearer,
    token: bearer(TOKEN),
    browserOf,
    signIn,
    async staff(name: string, roles: StaffRole[], of = ["shop"]) {
      await new Accounts({ objects, now }).add(name, PASSWORD, of, roles);
      return signIn(name);
    },
    async operator(name: string, ownerOf: string[] = []) {
      await new Accounts({ objects, now }).add(name, PASSWORD, ownerOf, ["owner"], { operator: true });
      return signIn(name);
    },
    async customer(of = "shop", opening: object = {}) {
      const { body } = await anyone("POST", `/v1/tenants/${of}/sessions`, opening);
      const [path, own] = [
        `/v1/tenants/${of}/sessions/${body.session_id}`,
        client({ authorization: `Bearer ${body.token}` }),
      ];
      let sent = 0;
      const send = async (message: object) =>
        (await own("POST", `${path}/messages`, { message_id: `m${++sent}`, ...message })).body;
      return {
        id: body.session_id as string,
        /** The session's path in the admin API. */
        at: `${of}/sessions/${body.session_id}`,
        send,
        /** Without a `reading`, the model fails. */
        say(text: string, reading?: object) {
          if (reading) readings.set(text, reading);
          return send({ text });
        },
        resume: () => own("GET", path),
        /** Any route under the session. */
        call: (method: string, route: string, sent?: unknown) => own(method, path + route, sent),
      };
    },
    reindex: () => buildIndex({ ...stores, log }, undefined, true),
    /** Every stored object under a prefix, as one text. */
    async stored(prefix = "") {
      let all = "";
      for await (const key of objects.list(prefix)) all += `${key} ${(await objects.get(key))?.body}\n`;
      return all;
    },
    async stop() {
      stopping.abort();
      server.close().closeAllConnections();
      await Promise.all([objects.close(), index.close()]);
    },
  };
}

export type Admin = Awaited<ReturnType<typeof startAdmin>>;

/** A reading that gives one fact. */
export const gives = (field: string, value: unknown, quote: string, certain = true) => ({
  updates: [{ field, value, quote, certain }],
});
