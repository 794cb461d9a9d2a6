import { execFile } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Chat } from "#conversation";
import { loadTenant } from "#flow";
import { scriptedModel } from "#model";
import { publishFiles, replay } from "#release";
import { Sessions, sqliteObjects } from "#store";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { scratchFolder } from "../support/serve.ts";
import { SHOP, shopWith, versionOf, writeProject } from "../support/shop.ts";
import { milliseconds, type Ratio } from "./measure.ts";

const SELF = fileURLToPath(import.meta.url);
const SCRIPTS: Record<string, string | boolean>[][] = [
  [{ location: "outdoor" }, { can_find_nest: true }, { pets: false }],
  [{ location: "outdoor" }, { can_find_nest: false }, { location: "indoor" }],
];
const AT_ONCE = 200;

/** Real conversations of four turns, half of which the new version changes. */
async function fill(count: number): Promise<string> {
  const file = join(scratchFolder(), "objects.db");
  const objects = sqliteObjects(file);
  const now = () => new Date();
  const ports = storesOver(objects, now);
  await publishFiles(ports, "shop", versionOf(), SHOP);
  const chat = new Chat({ ...ports, secret: "bench".repeat(4), release: "bench", now });
  const { settings } = await loadTenant(writeProject({ shop: SHOP }), "shop");
  const tenant = { name: "shop", settings, model: scriptedModel(() => null) };
  const talk = async (_: unknown, n: number) => {
    const { session_id: id, token } = await chat.start(tenant, {});
    for (const [turn, answers] of (SCRIPTS[n % SCRIPTS.length] ?? []).entries()) {
      await chat.send({ tenant, id, token }, { message_id: `m${turn}`, answers });
    }
  };
  for (let done = 0; done < count; done += AT_ONCE) await Promise.all(Array.from({ length: AT_ONCE }, talk));
  await objects.close();
  return file;
}

async function measureHere(file: string, count: number) {
  const sessions = new Sessions(sqliteObjects(file));
  const [live, next] = [versionOf(), versionOf(shopWith("flows.yaml", "[sugar_gel]", "[dry_bait]"))];
  const ms = await milliseconds(async () => {
    const { replayed, changed } = await replay(sessions, "shop", next, live);
    if (replayed !== count || changed !== count / 2) throw new Error(`${changed} of ${replayed} changed.`);
  });
  return { ms, megabytes: process.resourceUsage().maxRSS / 1024 };
}

/** In a process of its own, whose peak memory is then the replay's. */
async function measure(count: number): Promise<Awaited<ReturnType<typeof measureHere>>> {
  const args = [...process.execArgv, SELF, await fill(count), String(count)];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { env: { SENDA_MODEL: "none" } })).stdout);
}

export default async function replayBench(): Promise<Ratio[]> {
  const [few, many] = [await measure(1_000), await measure(10_000)];
  const name = "replay of 10,000 conversations, against 1,000";
  return [
    { name, unit: "ms", value: many.ms, against: few.ms, atMost: 12 },
    { name: `${name}: peak memory`, unit: "MB", value: many.megabytes, against: few.megabytes, atMost: 1.3 },
  ];
}

const [, script, file = "", count] = process.argv;
if (script === SELF) console.log(JSON.stringify(await measureHere(file, Number(count))));
