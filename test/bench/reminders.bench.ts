import { randomUUID } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { loadTenant } from "#flow";
import { type ObjectStore, sqliteIndex, sqliteObjects } from "#store";
import { runWorker } from "#worker";
import { storesOver } from "../../packages/cli/src/stores.ts";
import { DAY, nextAfternoon } from "../support/movable-clock.ts";
import { REMINDING } from "../support/reminding-shop.ts";
import { writeProject } from "../support/shop.ts";
import type { Ratio } from "./measure.ts";

const WAITING = Number(process.env.BENCH_REMINDERS ?? 100_000);
const IDLE_MS = Number(process.env.BENCH_IDLE_MS ?? 65_000);
/** Two workers' timers do not tick quite alike. */
const SLACK = 1.05;

/** A store with this many reminders on its schedule. An idle worker reads none of their sessions, so it has none. */
async function storeWith(waiting: number): Promise<ObjectStore> {
  const objects = sqliteObjects(":memory:");
  const { schedule } = storesOver(objects, () => new Date()).sessions;
  for (let made = 0; made < waiting; made += 500) {
    const dues = Array.from(
      { length: Math.min(500, waiting - made) },
      (_, at) => nextAfternoon() + DAY + (made + at) * 10_000,
    );
    await Promise.all(dues.map((due) => schedule.add({ tenant: "shop", id: randomUUID(), due, serial: 0 })));
  }
  return objects;
}

/** What an idle worker asks of a store in the daytime, and how many keys the pages of its listings hold. */
async function idle(stored: ObjectStore, isBucket: boolean, settings: object) {
  const counts = { requests: 0, keys: 0 };
  const counted =
    (name: string) =>
    (...given: unknown[]) => {
      counts.requests++;
      return stored[name](...given);
    };
  const objects = {
    ...stored,
    ...Object.fromEntries(["get", "etag", "put", "delete"].map((name) => [name, counted(name)])),
    commitsTogether: !isBucket,
    async *list(prefix: string, pageSize = 1_000) {
      let page: string[] = [];
      const take = () => {
        counts.requests++;
        counts.keys += page.length;
        return page;
      };
      for await (const key of stored.list(prefix, pageSize)) {
        if (page.push(key) < pageSize) continue;
        yield* take();
        page = [];
      }
      yield* take();
    },
  };
  const shift = nextAfternoon() - Date.now();
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const tenants = [{ name: "shop", settings }];
  const ports = { ...storesOver(objects, () => new Date(Date.now() + shift)), index: sqliteIndex(":memory:") };
  await ports.index.markBuilt((await ports.index.state()).generation);
  const done = runWorker({ ...ports, tenants: () => tenants, log: pino({ level: "silent" }) }, stopping.signal);
  await sleep(3_000);
  Object.assign(counts, { requests: 0, keys: 0 });
  await sleep(IDLE_MS);
  const result = { ...counts };
  stopping.abort();
  await done;
  return result;
}

/** Counts, which no machine's speed changes. One reminder is the least that a listing can find. */
export default async function measure(): Promise<Ratio[]> {
  const { settings } = await loadTenant(writeProject({ shop: REMINDING }), "shop");
  const stores = [await storeWith(WAITING), await storeWith(1), await storeWith(0)];
  const on = (isBucket: boolean) => Promise.all(stores.map((store) => idle(store, isBucket, settings)));
  const [[bucket, , bareBucket], [file, fileOfOne, bareFile]] = await Promise.all([on(true), on(false)]);
  const many = `${WAITING.toLocaleString("en")} waiting reminders`;
  return [
    {
      name: `an idle worker on a bucket with ${many}, against none`,
      unit: "requests",
      atMost: 1,
      value: bucket.requests,
      against: bareBucket.requests,
    },
    {
      name: "the same on the embedded store",
      unit: "requests",
      atMost: SLACK,
      value: file.requests,
      against: bareFile.requests,
    },
    {
      name: "what its listings read there, against one reminder",
      unit: "keys",
      atMost: SLACK,
      value: file.keys,
      against: fileOfOne.keys,
    },
  ];
}
