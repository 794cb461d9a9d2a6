import { setTimeout as sleep } from "node:timers/promises";
import { batches } from "#pool";
import { keysOfTenant } from "../backup/tenant-keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import type { SessionIndex } from "../session-index/session-index.ts";

const AT_ONCE = 8;
/** After each slice, the store is left to the other tenants for this many times as long as the slice took. */
const PAUSE_FACTOR = 3;

/**
 * Deletes a tenant's rows and objects, a slice at a time, until a whole pass finds none. `check` runs before each slice,
 * and throws if the work must stop. Safe to repeat.
 */
export async function deleteTenant(
  { objects, index }: { readonly objects: ObjectStore; readonly index: SessionIndex },
  tenant: string,
  check: () => Promise<void>,
): Promise<void> {
  async function paced<T>(slice: () => Promise<T>): Promise<T> {
    await check();
    const began = performance.now();
    const result = await slice();
    await sleep((performance.now() - began) * PAUSE_FACTOR);
    return result;
  }
  async function deleteAll(keys: AsyncIterable<string>): Promise<boolean> {
    let hasFound = false;
    for await (const some of batches(keys, AT_ONCE)) {
      await paced(() => Promise.all(some.map((key) => objects.delete(key))));
      hasFound = true;
    }
    return hasFound;
  }

  const { markers, schedule, documents } = keysOfTenant(objects, tenant);
  for (let hasFound = true; hasFound; ) {
    // Markers would have rows written again. And an index that knew of sessions which the store lacks would be taken
    // for that of a restored store, and be built anew for every tenant.
    hasFound = [await deleteAll(schedule()), await deleteAll(markers())].includes(true);
    while (await paced(() => index.deleteSomeOf(tenant))) hasFound = true;
    if (await deleteAll(documents())) hasFound = true;
  }
}
