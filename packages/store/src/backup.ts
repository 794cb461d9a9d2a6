import { batches } from "./batches.ts";
import { ROOTS } from "./keys.ts";
import { PENDING } from "./marker.ts";
import type { ObjectStore } from "./object-store.ts";
import { sessionKeyOf } from "./sessions.ts";

const AT_ONCE = 16;

export interface Entry {
  readonly key: string;
  readonly body: Buffer;
}

async function* keysOf(objects: ObjectStore, roots: readonly string[], wanted: (key: string) => boolean) {
  for (const root of roots) for await (const key of objects.list(root)) if (wanted(key)) yield key;
}

const isSession = (key: string) => sessionKeyOf(key) === key;

/**
 * Every object of a store that is in use. Sessions come first, then markers, then the rest: so each session's version
 * is there, and any work that it is owed is either marked or done.
 */
export async function* entriesOf(objects: ObjectStore): AsyncIterable<Entry> {
  const kept = new Set<string>();
  const others = ROOTS.filter((root) => root !== PENDING);
  // What belongs to a session that began meanwhile could never be erased.
  const isRest = (key: string) =>
    !isSession(key) && (sessionKeyOf(key) === undefined || kept.has(sessionKeyOf(key) as string));
  for (const keys of [keysOf(objects, ["tenants/"], isSession), keysOf(objects, [PENDING, ...others], isRest)]) {
    for await (const some of batches(keys, AT_ONCE)) {
      for (const [key, object] of await Promise.all(some.map(async (key) => [key, await objects.get(key)] as const))) {
        if (object?.body.length && isSession(key)) kept.add(key);
        if (object) yield { key, body: object.body };
      }
    }
  }
}

/** Whether it holds anything that people made, and that a restore would replace. */
export async function isInUse(objects: ObjectStore): Promise<boolean> {
  for await (const _ of keysOf(
    objects,
    ["accounts/", "tenants/"],
    (key) => isSession(key) || key.startsWith("accounts/"),
  ))
    return true;
  return false;
}

/**
 * Makes a store hold these entries and no others. But what has been erased stays erased, versions stay, and so do the
 * keys that are `spared`. Gives how many sessions it wrote, and how many it left erased. Safe to repeat.
 */
export async function putBack(objects: ObjectStore, entries: AsyncIterable<Entry>, spared: (key: string) => boolean) {
  const [written, erased] = [new Set<string>(), new Set<string>()];
  const isErased = async (key: string) => (await objects.get(key))?.body.length === 0;
  let sessions = 0;
  for await (const some of batches(entries, AT_ONCE)) {
    for (const { key, body } of some) if (isSession(key) && body.length > 0 && (await isErased(key))) erased.add(key);
    const wanted = some.filter(({ key }) => !erased.has(sessionKeyOf(key) ?? "") && !spared(key));
    await Promise.all(wanted.map(({ key, body }) => objects.put(key, body)));
    for (const { key } of wanted) written.add(key);
    sessions += wanted.filter(({ key, body }) => isSession(key) && body.length > 0).length;
  }
  const isExtra = (key: string) => !written.has(key) && !spared(key) && key.split("/")[2] !== "versions";
  for await (const some of batches(keysOf(objects, ROOTS, isExtra), AT_ONCE))
    await Promise.all(some.map(async (key) => (isSession(key) && (await isErased(key))) || objects.delete(key)));
  return { sessions, erased: erased.size };
}
