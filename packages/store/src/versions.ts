import { LivePointer, StoredVersion } from "#protocol";
import { changeDocument, encode, readDocument } from "./document.ts";
import { keyOf, tenantKey } from "./keys.ts";
import type { ObjectStore } from "./object-store.ts";

/** Published versions, which never change, and each tenant's pointer to the live one. */
export class Versions {
  readonly #objects: ObjectStore;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  load(tenant: string, id: string): Promise<StoredVersion | null> {
    return readDocument(this.#objects, StoredVersion, keyOf(tenant, "versions", id));
  }

  async save(tenant: string, id: string, sources: StoredVersion["sources"]): Promise<void> {
    await this.#objects.put(keyOf(tenant, "versions", id), encode({ format: 1, id, sources }));
  }

  pointer(tenant: string): Promise<LivePointer | null> {
    return readDocument(this.#objects, LivePointer, tenantKey(tenant, "live"));
  }

  movePointer(
    tenant: string,
    move: (current: LivePointer | null) => LivePointer | undefined,
  ): Promise<LivePointer | null> {
    return changeDocument(this.#objects, LivePointer, tenantKey(tenant, "live"), move);
  }
}
