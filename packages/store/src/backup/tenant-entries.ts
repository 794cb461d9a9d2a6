import { batches } from "#pool";
import { folderOf } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import { type BackupEntry, isSession } from "./backup.ts";
import { keysOfTenant } from "./tenant-keys.ts";

const AT_ONCE = 16;

/**
 * One tenant's objects, in the order of `backupEntries` and for its reasons. It remembers nothing of what it has read, so
 * an entry of the schedule comes twice, and the derived documents of a session that began meanwhile come without it.
 */
export async function* tenantEntries(objects: ObjectStore, tenant: string): AsyncIterable<BackupEntry> {
  const { markers, schedule, documents } = keysOfTenant(objects, tenant);
  const sessions = objects.list(folderOf(tenant, "sessions"));
  for (const keys of [sessions, schedule(), markers(), schedule(), documents((key) => !isSession(key))]) {
    for await (const some of batches(keys, AT_ONCE)) {
      for (const [key, object] of await Promise.all(some.map(async (key) => [key, await objects.get(key)] as const)))
        if (object) yield { key, body: object.body };
    }
  }
}
