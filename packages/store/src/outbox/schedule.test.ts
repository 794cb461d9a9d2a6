import { expect, it, vi } from "vitest";
import { backupEntries } from "../backup/backup.ts";
import { sqliteObjects } from "../objects/sqlite-objects.ts";
import { Sessions } from "../sessions/sessions.ts";
import { Markers } from "./markers.ts";

function setUp() {
  // As on a bucket, where each request is paid for.
  const objects = { ...sqliteObjects(":memory:"), commitsTogether: false };
  const markers = new Markers(objects);
  const sessions = new Sessions(objects, markers);
  const add = (id: string, due: number) => sessions.schedule.add({ tenant: "shop", id, due, serial: 1 });
  const release = (time: number) => sessions.schedule.release("shop", new Date(time));
  async function keys(prefix: string) {
    const found: string[] = [];
    for await (const key of objects.list(prefix)) found.push(key);
    return found;
  }
  return { objects, sessions, add, release, keys };
}

it("reads one key, once, however many entries wait, and hears of an earlier one", async () => {
  const { objects, add, release, keys } = setUp();
  await Promise.all(Array.from({ length: 60 }, (_, at) => add(`s${at}`, 1_000 + at)));
  const list = vi.spyOn(objects, "list");
  for (const time of [0, 500, 999]) await release(time);
  expect(list.mock.calls).toEqual([["scheduled/shop/", 1]]);

  await add("early", 20);
  await release(20);
  expect(await keys("pending/")).toEqual([expect.stringContaining(".early.")]);
  for (let round = 0; round < 3; round++) await release(1_058);
  expect([(await keys("pending/")).length, await keys("scheduled/")]).toEqual([60, [expect.stringContaining(".s59.")]]);
});

it("keeps an entry whose marker could not be written", async () => {
  const { objects, add, release, keys } = setUp();
  await add("ana", 10);
  vi.spyOn(objects, "put").mockRejectedValueOnce(new Error("down"));
  await expect(release(10)).rejects.toThrow("down");
  await release(10);
  expect(await keys("")).toEqual([expect.stringMatching(/^pending\/reminder\//)]);
});

it("leaves no entry of a session that is erased while the entry is being written", async () => {
  const { objects, sessions, add, keys } = setUp();
  const { put } = objects;
  objects.put = async (key, ...rest) => {
    if (key.startsWith("scheduled/")) await sessions.erase("shop", "ana").then(() => sessions.purge("shop", "ana"));
    return put(key, ...rest);
  };
  await add("ana", 10);
  expect([await keys("scheduled/"), await keys("tenants/")]).toEqual([[], ["tenants/shop/sessions/ana.json"]]);
});

it("backs up an entry that becomes a marker while the backup runs", async () => {
  const { objects, add, release } = setUp();
  await Promise.all([add("ana", 10), add("ben", 20)]);
  const { list } = objects;
  objects.list = async function* (prefix) {
    yield* list(prefix);
    if (prefix === "pending/") await release(10);
  };
  const saved: string[] = [];
  for await (const { key } of backupEntries(objects)) saved.push(key);
  expect(saved).toEqual([expect.stringContaining(".ana."), expect.stringContaining(".ben.")]);
});
