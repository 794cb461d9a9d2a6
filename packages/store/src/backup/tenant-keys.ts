import { unescape as unescaped } from "node:querystring";
import { segment } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import { MARKER_ROOT } from "../outbox/marker.ts";
import { SCHEDULE_ROOT } from "../outbox/schedule.ts";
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
