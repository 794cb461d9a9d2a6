import type { ZodType } from "zod";
import { batches } from "#pool";
import { parseDocument } from "../documents/document.ts";
import { ROOTS } from "../documents/keys.ts";
import { LaterFormat, type ObjectStore } from "../objects/object-store.ts";
import { MARKER_ROOT } from "../outbox/marker.ts";
import { SCHEDULE_ROOT } from "../outbox/schedule.ts";
import { sessionKeyOf } from "../sessions/sessions.ts";

const AT_ONCE = 16;

export interface BackupEntry {
  readonly key: string;
  readonly body: Buffer;
}

/** The document in an entry. Undefined for one that was damaged already when it was backed up. */
export function parseBackupEntry<T>(schema: ZodType<T>, { key, body }: BackupEntry): T | undefined {
  try {
    return parseDocument(schema, key, body.toString());
  } catch (error) {
    // Leaving out a later release's document would lose it silently.
    if (error instanceof LaterFormat) throw error;
    return undefined;
  }
}

export async function* keysOf(objects: ObjectStore, roots: readonly string[], wanted = (_key: string) => true) {
  for (const root of roots) for await (const key of objects.list(root)) if (wanted(key)) yield key;
}

export const isSession = (key: string) => sessionKeyOf(key) === key;

/**
 * Every object of a store that is in use. Sessions come first, then markers, then the rest: so each session's version
 * is there, and any work that it is owed is either marked or done. Work moves both ways between the schedule and the
 * markers, so the schedule is read before them and again after.
 */
export async function* backupEntries(objects: ObjectStore): AsyncIterable<BackupEntry> {
  const kept = new Set<string>();
  const scheduled = new Set<string>();
  const others = ROOTS.filter((root) => root !== MARKER_ROOT);
  // The derived documents of a session that began meanwhile could never be erased.
  const isRest = (key: string) =>
    !isSession(key) &&
    !scheduled.has(key) &&
    (sessionKeyOf(key) === undefined || kept.has(sessionKeyOf(key) as string));
  for (const keys of [
    keysOf(objects, ["tenants/"], isSession),
    keysOf(objects, [SCHEDULE_ROOT]),
    keysOf(objects, [MARKER_ROOT, ...others], isRest),
  ]) {
    for await (const some of batches(keys, AT_ONCE)) {
      for (const [key, object] of await Promise.all(some.map(async (key) => [key, await objects.get(key)] as const))) {
        if (object?.body.length && isSession(key)) kept.add(key);
        if (object && key.startsWith(SCHEDULE_ROOT)) scheduled.add(key);
        if (object) yield { key, body: object.body };
      }
    }
  }
}

/** Whether a store holds anything that people made, which a restore would replace. */
export async function isStoreInUse(objects: ObjectStore): Promise<boolean> {
  const isMade = (key: string) => isSession(key) || key.startsWith("accounts/");
  for await (const _ of keysOf(objects, ["accounts/", "tenants/"], isMade)) return true;
  return false;
}
