import { FeedFile, FeedState, LivePointer, RemovedProducts, StoredShelf, StoredVersion } from "#protocol";
import { collection } from "../documents/collection.ts";
import { Document } from "../documents/document.ts";
import { folderOf, tenantKey } from "../documents/keys.ts";
import type { ObjectStore } from "../objects/object-store.ts";
import { Markers } from "../outbox/markers.ts";
import { copiesIn } from "./copies.ts";
import { hasStoredObjects } from "./register.ts";

/** Published versions, which only an erasure changes, with each tenant's live pointer, shelf and feed. */
export class Versions {
  readonly copies: ReturnType<typeof copiesIn>;
  readonly #objects: ObjectStore;

  constructor(objects: ObjectStore, markers = new Markers(objects)) {
    this.copies = copiesIn(objects, markers);
    this.#objects = objects;
  }

  of = (tenant: string) => collection(this.#objects, StoredVersion, folderOf(tenant, "versions"));
  live = (tenant: string) => new Document(this.#objects, LivePointer, tenantKey(tenant, "live"));
  removed = (tenant: string) => new Document(this.#objects, RemovedProducts, tenantKey(tenant, "removed"));
  shelf = (tenant: string) => new Document(this.#objects, StoredShelf, tenantKey(tenant, "shelf"));

  feed(tenant: string) {
    const folder = folderOf(tenant, "feed");
    return {
      state: new Document(this.#objects, FeedState, `${folder}state.json`),
      file: new Document(this.#objects, FeedFile, `${folder}file.json`),
    };
  }

  load = (tenant: string, id: string) => this.of(tenant).at(id).get();

  pointer = (tenant: string) => this.live(tenant).get();

  /** Every tenant that has anything stored. */
  async tenants(): Promise<string[]> {
    const objects = this.#objects;
    const names = new Set<string>();
    if (objects.folders) {
      for await (const name of objects.folders("tenants/"))
        if (await hasStoredObjects(objects, decodeURIComponent(name))) names.add(name);
    } else for await (const key of objects.list("tenants/")) names.add(key.split("/")[1] ?? "");
    return [...names].map(decodeURIComponent);
  }
}
