import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { sqliteObjects } from "#store";
import { BUILT, scratchFolder } from "../support/serve.ts";

export const CONNECTIONS = 20;

/** To a product, a correction, and to another product. */
export const ANSWERS = [
  { location: "outdoor" },
  { can_find_nest: true },
  { pets: false },
  { pets: true },
  { location: "indoor" },
];

const agent = new Agent({ keepAlive: true });

/** Lighter than `fetch`, so that the load takes less of the machine from the server. */
export async function post(url: string, body: object | string, token = "", from = "") {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}`, "x-forwarded-for": from };
  const [response] = await once(
    request(url, { method: "POST", agent, headers }).end(typeof body === "string" ? body : JSON.stringify(body)),
    "response",
  );
  const answer = await json(response);
  if (response.statusCode >= 300) throw new Error(`${response.statusCode}: ${JSON.stringify(answer)}`);
  return answer;
}

export async function session(url: string, tenant = "shop") {
  const sessions = `${url}/v1/tenants/${tenant}/sessions`;
  const { session_id, token } = await post(sessions, {});
  let sent = 0;
  return (message: object) =>
    post(`${sessions}/${session_id}/messages`, { message_id: `m${sent++}`, ...message }, token);
}

/** Holds `count` conversations of these messages, `CONNECTIONS` at a time. */
export async function converse(url: string, count: number, messages: readonly object[]): Promise<void> {
  let left = count;
  const customer = async () => {
    while (left-- > 0) {
      const send = await session(url);
      for (const message of messages) await send(message);
    }
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, customer));
}

const TURN_EVERY_MS = 10;

/**
 * The p99 of these customers' turns while `work` lasts. Turns leave on time whether or not earlier ones are back, so that
 * a pause is counted for all whom it would hold up.
 */
export async function p99Of(customers: ((message: object) => Promise<unknown>)[], work: Promise<unknown>) {
  let isOver = false;
  const done = work.finally(() => (isOver = true));
  const waits: Promise<number>[] = [];
  while (!isOver) {
    const began = performance.now();
    const sent = customers[waits.length % customers.length]({ answers: { poisoning: false } });
    waits.push(sent.then(() => performance.now() - began));
    await sleep(TURN_EVERY_MS);
  }
  await done;
  const sorted = (await Promise.all(waits)).sort((a, b) => a - b);
  return sorted[Math.floor(sorted.length * 0.99)];
}

export async function launch(args: string[], env: object = {}) {
  const child = spawn(process.execPath, args, {
    env: { HOME: scratchFolder(), ...env },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  process.once("exit", () => child.kill());
  const [line] = await Promise.race([once(child.stdout, "data"), closed]);
  const url = /http:\/\/[\d.:]+/.exec(String(line))?.[0];
  if (!url) throw new Error(`${args.join(" ")} did not start.`);
  return {
    url,
    megabytes: () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(child.pid)])) / 1024,
    stop: () => child.kill() && closed,
  };
}

/** The built `senda serve`, with every role and its log on, and only rate limits off. */
export async function launchSenda(root: string, env: object = {}, command = BUILT) {
  const dataDir = scratchFolder();
  const settings = { SENDA_DATA_DIR: dataDir, SENDA_MODEL: "none", SENDA_RATE_LIMIT: "off", ...env };
  const server = await launch([command, "serve", "--root", root, "--port", "0"], settings);
  const objects = sqliteObjects(join(dataDir, "objects.db"));
  const first = async (prefix: string) => (await objects.list(prefix)[Symbol.asyncIterator]().next()).value;
  return {
    ...server,
    dataDir,
    /** Work that the worker still owes is part of a turn's cost. */
    async settled() {
      while ((await first("pending/channel/")) ?? (await first("pending/index/"))) await sleep(10);
    },
    sessionBytes: async () => (await objects.get(await first("tenants/shop/sessions/")))?.body.length ?? 0,
    stop: () => Promise.all([objects.close(), server.stop()]),
  };
}
