import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { PubSub, postgresIndex, postgresTransport } from "#store";
import { indexPending } from "#worker";
import { eventually } from "../support/eventually.ts";
import { indexed } from "../support/index-contract.ts";
import { type PostgresServer, startPostgres } from "../support/real-servers.ts";
import { runDoctor, scratchFolder } from "../support/serve.ts";
import { SHOP, writeProject } from "../support/shop.ts";
import { workshop } from "../support/workshop.ts";

let postgres: PostgresServer;
beforeAll(async () => {
  postgres = await startPostgres();
});
beforeEach(() => postgres.wipe());
afterAll(() => postgres?.stop());

function closing<T extends { close(): Promise<void> }>(opened: T): T {
  onTestFinished(() => opened.close());
  return opened;
}

async function works(url: string) {
  const index = closing(postgresIndex(url));
  await index.put([indexed("a", { words: "roses" })]);
  return (await index.list({ tenant: "shop", q: "roses", limit: 5 })).items.length === 1;
}

const doctor = (env: object) => runDoctor(writeProject({ shop: SHOP }), { SENDA_DATA_DIR: scratchFolder(), ...env });

it("indexes many long chats that waited together, and another tenant's hand-off", async () => {
  const shop = await workshop({ shop: "", other: "" }, { SENDA_DATABASE_URL: postgres.url });
  const text = (from: number) =>
    Array.from({ length: 440 }, (_, at) => ((from + at) * 7_919).toString(36).padEnd(8, "x")).join(" ");
  const chats = Array.from({ length: 60 }, async (_, at) => {
    const { send } = await shop.customer();
    for (let turn = 0; turn < 5; turn++) await send({ text: text(at * 5_000 + turn * 1_000) });
  });
  await Promise.all(chats);
  const ana = await shop.customer("other");
  await ana.alarm();
  const stop = shop.work();
  await eventually(ana.row).toMatchObject({ urgent: true });
  await eventually(async () => (await shop.index.list({ tenant: "shop", limit: 200 })).items.length).toBeGreaterThan(
    20,
  );
  await stop();
  expect(shop.logged.filter(({ level }) => level >= 40)).toEqual([]);
});

async function inFiles(words: string[]) {
  await postgres.execute("checkpoint");
  const [{ oid }] = await postgres.execute("select oid from pg_database where datname = 'senda'");
  const folder = join(postgres.data, "base", String(oid));
  const all = Buffer.concat(readdirSync(folder).map((name) => readFileSync(join(folder, name))));
  return words.filter((word) => all.includes(word));
}

it("leaves no erased tenant's name among the planner's samples", async () => {
  const index = closing(postgresIndex(postgres.url));
  const tenants = ["viverito", "quedamos"];
  await index.put(Array.from({ length: 40 }, (_, at) => indexed(`s${at}`, { tenant: tenants[at % 2] })));
  await postgres.execute("analyze");
  while (await index.deleteSomeOf("viverito"));
  await index.scrub("tenant");
  expect(await inFiles(tenants)).toEqual(["quedamos"]);
});

it("leaves no erased word in the files of its tables", async () => {
  const shop = await workshop({ shop: "" }, { SENDA_DATABASE_URL: postgres.url });
  const customers = await Promise.all(Array.from({ length: 60 }, () => shop.customer()));
  await Promise.all(customers.map(({ send }, at) => send({ text: at % 2 ? "zanahoria" : "pimiento" })));
  await indexPending(shop);
  await postgres.execute("analyze");
  const onDisk = () => inFiles(["zanahoria", "pimiento"]);
  expect(await onDisk()).toEqual(["zanahoria", "pimiento"]);
  await Promise.all(customers.map(({ erase }, at) => at % 2 && erase()));
  // A worker pauses for long after a clearing that was slow, and clears once more as it stops.
  await eventually(() => shop.work()().then(onDisk)).toEqual(["pimiento"]);
});

it("carries pub/sub messages between processes, and again after it has crashed", async () => {
  const [here, there] = [0, 1].map(() => closing(new PubSub(postgresTransport(postgres.url))));
  const heard = [];
  there.on("key", (key) => heard.push(key)).listen();
  await eventually(() => there.connected).toBe(true);
  const keys = Array.from({ length: 500 }, (_, at) => `pending/index/${"x".repeat(60)}${at}`);
  for (const key of keys) here.publish(key);
  await eventually(() => heard).toEqual(keys);
  await postgres.halt();
  await eventually(() => there.connected).toBe(false);
  await postgres.resume();
  await eventually(() => there.connected).toBe(true);
  here.publish("again");
  await eventually(() => heard.at(-1)).toBe("again");
});

it("works behind PgBouncer, where the doctor says how to get pub/sub past it", async () => {
  const bouncer = await postgres.pooled();
  onTestFinished(bouncer.stop);
  expect(await works(bouncer.url)).toBe(true);
  expect(await postgres.execute("show statement_timeout", bouncer.url)).toEqual([{ statement_timeout: "0" }]);
  const pooled = { SENDA_DATABASE_URL: bouncer.url };
  expect(
    await Promise.all([doctor(pooled), doctor({ ...pooled, SENDA_DATABASE_LISTEN_URL: postgres.url })]),
  ).toMatchObject([
    {
      index: expect.stringMatching(/^ok/),
      notifications: expect.stringMatching(/^warning: .*SENDA_DATABASE_LISTEN_URL/),
    },
    { notifications: expect.stringMatching(/^ok/) },
  ]);
});

it("reads sslmode as libpq does", async () => {
  await expect(works(`${postgres.url}?sslmode=require`)).rejects.toThrow("Turn on TLS");
  const certificate = await postgres.secure();
  await eventually(() => works(`${postgres.url}?sslmode=require`)).toBe(true);
  expect(await postgres.execute("select 1 from pg_stat_ssl where ssl")).not.toEqual([]);
  const verified = `?sslmode=verify-full&sslrootcert=${certificate}`;
  expect(await works(postgres.url.replace("127.0.0.1", "localhost") + verified)).toBe(true);
  const { index } = await doctor({ SENDA_DATABASE_URL: `${postgres.url}?sslmode=verify-full` });
  expect(index).toMatch(/^failed: .*sslrootcert/);
});
