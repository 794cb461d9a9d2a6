import { LivePointer, StoredVersion } from "#protocol";
import { changeDocument, encode, readDocument } from "./document.ts";
import { folderOf, idOf, keyOf, tenantKey } from "./keys.ts";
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

  async *ids(tenant: string): AsyncIterable<string> {
    for await (const key of this.#objects.list(folderOf(tenant, "versions"))) yield idOf(key);
  }

  /** Every tenant that has anything stored. It lists the whole store, so it is not for a request's path. */
  async tenants(): Promise<string[]> {
    const names = new Set<string>();
    for await (const key of this.#objects.list("tenants/")) names.add(key.split("/")[1] ?? "");
    return [...names].map(decodeURIComponent);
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
