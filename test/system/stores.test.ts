import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { inspect } from "node:util";
import { S3 } from "@aws-sdk/client-s3";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import {
  copyObjects,
  IndexUnavailable,
  type ObjectStore,
  postgresIndex,
  Sessions,
  StoreUnavailable,
  s3Objects,
  sqliteObjects,
  verifyConditionalWrites,
} from "#store";
import { eventually } from "../support/eventually.ts";
import { type FaultProxy, startFaultProxy } from "../support/fault-proxy.ts";
import { indexContract, indexed } from "../support/index-contract.ts";
import { objectStoreContract } from "../support/object-store-contract.ts";
import { type PostgresServer, type S3Server, startPostgres, startS3 } from "../support/real-servers.ts";
import { scratchFolder } from "../support/serve.ts";

const bytes = (text: string) => Buffer.from(text);

function closing<T extends { close(): Promise<void> }>(store: T): T {
  onTestFinished(() => store.close());
  return store;
}

async function keysOf(store: ObjectStore, prefix = "") {
  const keys = [];
  for await (const key of store.list(prefix)) keys.push(key);
  return keys;
}

/** All that a log could show of the error that `call` must end in. */
async function failureOf(call: Promise<unknown>, kind: new () => Error) {
  await expect(call).rejects.toThrow(kind);
  return inspect(await call.catch((error) => error), { depth: 9 });
}

describe("S3", () => {
  let s3: S3Server;
  let proxy: FaultProxy;
  beforeAll(async () => {
    s3 = await startS3();
    proxy = await startFaultProxy(s3);
  });
  afterEach(() => proxy.set("none"));
  afterAll(() => Promise.all([proxy?.stop(), s3?.stop()]));

  const open = (variables = s3.freshEnv(proxy.endpoint), options = {}) =>
    closing(s3Objects({ url: variables.SENDA_STORE, variables, ...options }));

  // The losers of a race queue for seconds, so these tests wait longer, and many races run side by side.
  describe.concurrent("with racing writers", () => {
    const patient = () => s3Objects({ url: s3.env.SENDA_STORE, variables: s3.env, timeoutMs: 60_000 });

    objectStoreContract(patient, 6);

    const race = (name: string, run: (stores: ObjectStore[], key: string) => Promise<void>) =>
      it(name, async () => {
        const stores = Array.from({ length: 6 }, patient);
        const lanes = Array.from({ length: 20 }, async () => {
          for (let round = 0; round < 3; round++) await run(stores, `${randomUUID()}/key`);
        });
        await Promise.all(lanes).finally(() => Promise.all(stores.map((store) => store.close())));
      });

    race("lets one of them create a key", async (stores, key) => {
      const etags = await Promise.all(stores.map((store, at) => store.put(key, bytes(`${at}`), null)));
      expect(etags.filter(Boolean)).toEqual([(await stores[0].get(key))?.etag]);
    });

    race("loses no update when they read and write freely", async (stores, key) => {
      const accepted: string[] = [];
      const writers = stores.map(async (store, writer) => {
        for (let attempt = 0; attempt < 4; attempt++) {
          const [seen, mark] = [await store.get(key), `${writer}/${attempt}`];
          if (await store.put(key, bytes(`${seen?.body ?? ""} ${mark}`), seen?.etag ?? null)) accepted.push(mark);
        }
      });
      await Promise.all(writers);
      const stored = await stores[0].get(key);
      expect(accepted.length).toBeGreaterThanOrEqual(4);
      expect(String(stored?.body).trim().split(" ").sort()).toEqual(accepted.sort());
    });

    race("lets none of them undo a tombstone", async ([one, two, eraser], key) => {
      const etag = await one.put(key, bytes("first"));
      await Promise.all([one.put(key, bytes("1"), etag), eraser.put(key, bytes("")), two.put(key, bytes("2"), etag)]);
      expect((await one.get(key))?.body).toHaveLength(0);
    });
  });

  it("keeps to its prefix, however that is written", async () => {
    const at = (path: string) => open({ ...s3.env, SENDA_STORE: `${s3.env.SENDA_STORE}/${path}` });
    await at("mi año").put("a", bytes("x"));
    await at("mi año 2").put("b", bytes("x"));
    expect(await keysOf(at("/mi año/ "))).toEqual(["a"]);
  });

  it("names a missing bucket, and makes it when asked to", async () => {
    const env = { ...s3.env, SENDA_STORE: `s3://${randomUUID()}` };
    await expect(open(env).get("a")).rejects.toThrow("the bucket does not exist");
    await expect(keysOf(open(env))).rejects.toThrow("the bucket does not exist");
    await expect(verifyConditionalWrites(open(env))).rejects.toThrow("the bucket does not exist");
    await Promise.all([1, 2, 3].map(() => verifyConditionalWrites(open(env, { createBucket: true }))));
    expect(await open(env).get("a")).toBeNull();
  });

  it.each(["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"])("names a wrong %s, and shows no key", async (name) => {
    const env = { ...s3.env, [name]: randomUUID() };
    const shown = await failureOf(open(env).put("a", bytes("x")), StoreUnavailable);
    expect(shown).toContain(`Check ${name}`);
    for (const secret of [env.AWS_ACCESS_KEY_ID, env.AWS_SECRET_ACCESS_KEY]) expect(shown).not.toContain(secret);
  });

  it.each(["down", "slow", "stall-body"] as const)("gives up on a store that is %s, and recovers", async (fault) => {
    const store = open(undefined, { timeoutMs: 1_500 });
    await store.put("a", bytes("some text"));
    proxy.set(fault, { delayMs: 600_000 });
    const calls = [store.get("a"), keysOf(store)];
    if (fault !== "stall-body") calls.push(store.put("b", bytes("x"), null) as never, store.delete("a") as never);
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow(StoreUnavailable)));
    proxy.set("none");
    expect((await store.get("a"))?.body).toEqual(bytes("some text"));
  });

  it("gives null for a conditional write that landed and lost its reply", async () => {
    const store = open();
    proxy.set("lose-reply", { times: 1 });
    expect(await store.put("a", bytes("mine"), null)).toBeNull();
    expect((await store.get("a"))?.body).toEqual(bytes("mine"));
  });

  it("waits out a store that takes one write a second to a key", async () => {
    const store = open();
    proxy.set("one-write-a-second");
    let etag = null;
    for (const text of ["one", "two", "three"]) etag = await store.put("a", bytes(text), etag);
    expect([proxy.hits() > 0, await store.get("a")]).toEqual([true, { body: bytes("three"), etag }]);
  });

  it("goes by the store's clock when this machine's is off", async () => {
    const store = open();
    proxy.set("fast-clock");
    await eventually(async () => store.get("a").then(() => Math.round((store.now() - Date.now()) / 60_000))).toBe(7);
  });

  it("is not ready from a refused write until it takes one again", async () => {
    const store = open();
    proxy.set("down", { only: /^PUT/ });
    await store.check();
    await expect(store.put("a", bytes("x"))).rejects.toThrow(StoreUnavailable);
    await expect(store.check()).rejects.toThrow(StoreUnavailable);
    proxy.set("none");
    await store.check();
    expect(await keysOf(store)).toEqual([]);
  });

  it("takes 409, and If-Match on a missing key, as a failed condition", async () => {
    const store = open();
    expect(await store.put("a", bytes("x"), '"0123"')).toBeNull();
    proxy.set("conflict");
    expect(await store.put("a", bytes("x"), null)).toBeNull();
  });

  it("works on a server that refuses the checksum which the SDK sends by default", async () => {
    proxy.set("refuse-checksums");
    await verifyConditionalWrites(open());
    expect(proxy.hits()).toBe(0);
    const credentials = { accessKeyId: s3.env.AWS_ACCESS_KEY_ID, secretAccessKey: s3.env.AWS_SECRET_ACCESS_KEY };
    const plain = new S3({ endpoint: proxy.endpoint, region: "us-east-1", forcePathStyle: true, credentials });
    await expect(plain.putObject({ Bucket: "senda", Key: "a", Body: "x" })).rejects.toThrow("Refused by the proxy");
    plain.destroy();
  });

  it("keeps a session erased on a server that ignores If-Match for a missing key", async () => {
    proxy.set("ignore-if-match-on-missing");
    const [store, key] = [open(), "tenants/shop/sessions/a.json"];
    const etag = await store.put(key, bytes("turn 1"), null);
    await new Sessions(store).erase("shop", "a");
    expect(await store.put(key, bytes("turn 2"), etag)).toBeNull();
    expect(await new Sessions(store).load("shop", "a")).toBeNull();
    await store.delete(key);
    expect(await store.put(key, bytes("what a plain delete would let in"), etag)).not.toBeNull();
  });

  it.each(["none", "ignore-if-match-on-missing", "lose-reply"] as const)(
    "starts on a store whose fault is %s, and leaves nothing there",
    async (fault) => {
      const store = open();
      proxy.set(fault);
      await verifyConditionalWrites(store);
      expect(await keysOf(store)).toEqual([]);
    },
  );

  it.each([
    ["ignore-conditions", "ignores If-None-Match"],
    ["ignore-if-match", "ignores If-Match"],
    ["conflict", "did not keep a write"],
  ] as const)("refuses to start on a store whose fault is %s, and leaves nothing there", async (fault, message) => {
    const store = open();
    proxy.set(fault);
    expect(await failureOf(verifyConditionalWrites(store), StoreUnavailable)).toContain(message);
    expect(await keysOf(store)).toEqual([]);
  });

  it("takes a shop from the embedded store through an outage and lost replies, and gives it back", async () => {
    const embedded = () => closing(sqliteObjects(join(scratchFolder(), "objects.db")));
    const [from, store, back] = [embedded(), open(), embedded()];
    const keys = Array.from({ length: 60 }, (_, at) => `tenants/a%2Eb/sessions/${at}.json`);
    await Promise.all(keys.map((key, at) => from.put(key, bytes("ñ".repeat(at)))));
    proxy.set("down", { only: /^PUT .*\/30\.json/ });
    await expect(copyObjects(from, store)).rejects.toThrow(StoreUnavailable);
    proxy.set("lose-reply");
    const { copied, same, conflicts } = await copyObjects(from, store);
    expect([copied + same, conflicts, proxy.hits()]).toEqual([60, [], copied]);
    expect(await copyObjects(store, back)).toEqual({ copied: 60, same: 0, conflicts: [] });
    expect(await copyObjects(from, back)).toEqual({ copied: 0, same: 60, conflicts: [] });
  });
});

describe("PostgreSQL", () => {
  let postgres: PostgresServer;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres?.stop());

  const changed = (parts: Partial<URL>) => Object.assign(new URL(postgres.url), parts).href;

  indexContract(async () => {
    await postgres.wipe();
    return { open: () => postgresIndex(postgres.url), execute: postgres.execute };
  });

  it("fails clearly while the server is down, and carries on when it is back", async () => {
    const early = closing(postgresIndex(postgres.url));
    await early.put([indexed("before")]);
    const state = await early.state();
    const underWay = Promise.allSettled(Array.from({ length: 200 }, () => early.count("k", new Date())));
    await postgres.halt();
    for (const call of await underWay)
      if (call.status === "rejected") expect(call.reason).toBeInstanceOf(IndexUnavailable);
    const late = closing(postgresIndex(postgres.url));
    for (const index of [early, late]) {
      const shown = await failureOf(index.state(), IndexUnavailable);
      expect(shown).toContain(`PostgreSQL at ${new URL(postgres.url).host}`);
      expect(shown).not.toContain(new URL(postgres.url).password);
    }
    await postgres.resume();
    expect(await early.state()).toEqual(state);
    expect(await late.get(indexed("before"))).toEqual(indexed("before"));
  });

  it("starts an unbuilt generation when the database is dropped under it", async () => {
    const index = closing(postgresIndex(postgres.url));
    const { generation } = await index.state();
    await index.markBuilt(generation);
    await postgres.wipe();
    await index.put([indexed("after")]);
    expect(await index.state()).toEqual({ generation: expect.not.stringContaining(generation), built: false });
    expect(await index.get(indexed("after"))).toEqual(indexed("after"));
  });

  it("gives up on connections that go silent, and does not use them again", async () => {
    const sockets: Socket[] = [];
    let silent = false;
    const relay = createServer((near) => {
      const far = connect(Number(new URL(postgres.url).port), "127.0.0.1");
      for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
      if (!silent) near.pipe(far).pipe(near);
    }).listen(0, "127.0.0.1");
    await once(relay, "listening");
    onTestFinished(() => {
      relay.close();
      for (const socket of sockets) socket.destroy();
    });
    const index = closing(postgresIndex(changed({ port: String((relay.address() as AddressInfo).port) })));
    const state = await index.state();
    silent = true;
    for (const socket of sockets) socket.unpipe();
    await Promise.all([index.reset(), index.state()].map((call) => expect(call).rejects.toThrow(IndexUnavailable)));
    silent = false;
    expect(await index.state()).toEqual(state);
  });

  it("names what is wrong with a URL, and shows no password", async () => {
    const secret = randomUUID();
    for (const [url, cause] of [
      [changed({ password: secret }), "password authentication failed"],
      [changed({ pathname: "/absent" }), 'database "absent" does not exist'],
      [changed({ password: secret }).replace(secret, `x#${secret}`), "percent-encoded"],
      [changed({ password: secret }).replace("postgres://", ""), "postgres://"],
    ]) {
      const shown = await failureOf(closing(postgresIndex(url)).state(), IndexUnavailable);
      expect(shown).toContain(cause);
      expect(shown).not.toContain(secret);
    }
  });
});
