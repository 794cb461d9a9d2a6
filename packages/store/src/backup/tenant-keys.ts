import { unescape as unescaped } from "node:querystring";
import { segment } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import { MARKER_ROOT } from "../outbox/marker.ts";
import { SCHEDULE_ROOT } from "../outbox/schedule.ts";
import type { PubSub } from "../pubsub/pubsub.ts";
import { keysOf } from "./backup.ts";

/** Whose object, marker or entry of the schedule a key is. Undefined for what is the whole server's. */
export function tenantOfKey(key: string): string | undefined {
  const [, inFolder, inMarker] = /^(?:tenants|scheduled)\/([^/]+)\/|^pending\/[^/]+\/\d+\.([^.]+)\./.exec(key) ?? [];
  const name = inFolder ?? inMarker;
  return name && unescaped(name);
}

/** The keys of one tenant, in the three places where it has any. */
export const keysOfTenant = (objects: ObjectStore, tenant: string) => ({
  markers: () => keysOf(objects, [MARKER_ROOT], (key) => tenantOfKey(key) === tenant),
  schedule: () => objects.list(`${SCHEDULE_ROOT}${segment(tenant)}/`),
  documents: (wanted?: (key: string) => boolean) => keysOf(objects, [`tenants/${segment(tenant)}/`], wanted),
});

/** Tells every process of a tenant's markers and its earliest reminder, which an import has written unannounced. */
export async function announceWork(objects: ObjectStore, pubsub: PubSub, tenant: string): Promise<void> {
  const { markers, schedule } = keysOfTenant(objects, tenant);
  for await (const key of markers()) pubsub.publish(key);
  for await (const key of schedule()) return pubsub.publish(key);
}
