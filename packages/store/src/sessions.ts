import { folderOf, idOf, keyOf } from "./keys.ts";
import type { ObjectStore } from "./object-store.ts";
import { Session } from "./session.ts";

/** Session documents, per tenant. An empty document is a tombstone. */
export class Sessions {
  readonly #objects: ObjectStore;

  constructor(objects: ObjectStore) {
    this.#objects = objects;
  }

  async load(tenant: string, id: string): Promise<Session | null> {
    const key = keyOf(tenant, "sessions", id);
    const object = await this.#objects.get(key);
    return object?.body.length ? Session.parse(key, object.body, object.etag) : null;
  }

  /** Null when another writer came first. */
  async save(session: Session): Promise<Session | null> {
    const key = keyOf(session.head.tenant, "sessions", session.head.id);
    const etag = await this.#objects.put(key, session.bytes(), session.etag);
    return etag === null ? null : session.storedAs(etag);
  }

  /** Overwrites and never removes: some stores let a conditional write through when the key is missing. */
  async erase(tenant: string, id: string): Promise<void> {
    await this.#objects.put(keyOf(tenant, "sessions", id), Buffer.alloc(0));
  }

  /** Erased sessions are among them. */
  async *ids(tenant: string): AsyncIterable<string> {
    for await (const key of this.#objects.list(folderOf(tenant, "sessions"))) yield idOf(key);
  }
}
