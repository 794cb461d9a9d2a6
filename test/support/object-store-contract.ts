import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { type ObjectStore, Versions } from "#store";

const bytes = (text: string) => Buffer.from(text);

/** What every object store must do. `open` gives a new client of one and the same store. */
export function objectStoreContract(open: () => ObjectStore, racers = 12) {
  const test = (name: string, run: (store: ObjectStore, key: string, other: ObjectStore) => Promise<void>) =>
    it(name, async () => {
      const [store, other] = [open(), open()];
      await run(store, `contract/${randomUUID()}/a%20b.json`, other).finally(() =>
        Promise.all([store.close(), other.close()]),
      );
    });

  test("gives back the bytes that it was given, with their etag", async (store, key, other) => {
    expect(await store.get(key)).toBeNull();
    for (const body of [Buffer.from([0, 255, 10]), Buffer.alloc(0)]) {
      const etag = await store.put(key, body);
      expect(await other.get(key)).toEqual({ body, etag });
    }
  });

  test("creates only where there is nothing", async (store, key) => {
    expect(await store.put(key, bytes("one"), null)).not.toBeNull();
    expect(await store.put(key, bytes("two"), null)).toBeNull();
    expect((await store.get(key))?.body).toEqual(bytes("one"));
  });

  test("overwrites only the etag that was read", async (store, key) => {
    const first = await store.put(key, bytes("one"));
    expect(await store.put(key, bytes("two"), first)).not.toBeNull();
    expect(await store.put(key, bytes("three"), first)).toBeNull();
    expect((await store.get(key))?.body).toEqual(bytes("two"));
  });

  test("lets exactly one of many racing writers through", async (store, key, other) => {
    for (let round = 0, etag: string | null = null; round < 4; round++) {
      const bodies = Array.from({ length: racers }, (_, writer) => bytes(`${round}/${writer}`));
      const results: (string | null)[] = await Promise.all(
        bodies.map((body, at) => (at % 2 ? store : other).put(key, body, etag)),
      );
      const winners = bodies.filter((_, at) => results[at] !== null);
      const stored = await store.get(key);
      expect(winners).toEqual([stored?.body]);
      etag = stored?.etag ?? null;
    }
  });

  test("deletes, and takes a missing key calmly", async (store, key) => {
    await store.put(key, bytes("one"));
    await store.delete(key);
    await store.delete(key);
    expect(await store.get(key)).toBeNull();
  });

  test("lists one prefix in order, past a page", async (store, key) => {
    const keys = Array.from({ length: 1_050 }, (_, index) => `${key}-/${String(index).padStart(4, "0")}`);
    for (let at = 0; at < keys.length; at += 50)
      await Promise.all(keys.slice(at, at + 50).map((each) => store.put(each, bytes("x"))));
    await store.put(`${key}-other`, bytes("x"));
    const listed = [];
    for await (const each of store.list(`${key}-/`)) listed.push(each);
    expect(listed).toEqual(keys);
  });

  test("finds each tenant, whatever its name begins with", async (store, key) => {
    const own = key.replace(/\W/g, "");
    const names = ["a", "a-b", "a2", "a_b", "ab", "b"].map((name) => own + name);
    const keys = names.flatMap((name) => [`tenants/${name}/live.json`, `tenants/${name}/sessions/1.json`]);
    await Promise.all(keys.map((each) => store.put(each, bytes("x"))));
    await store.put(`tenants/${own}gone/live.json`, bytes("x"));
    await store.delete(`tenants/${own}gone/live.json`);
    const found = await new Versions(store).tenants();
    expect(found.filter((name) => name.startsWith(own)).sort()).toEqual(names);
  });

  test("lists every key with pages of the caller's size too", async (store, key) => {
    const keys = ["a", "b", "c", "d", "e"].map((name) => `${key}-/${name}`);
    await Promise.all(keys.map((each) => store.put(each, bytes("x"))));
    const listed = [];
    for await (const each of store.list(`${key}-/`, 2)) listed.push(each);
    expect(listed).toEqual(keys);
  });
}
