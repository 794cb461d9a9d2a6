import { DERIVED, derivedFolder, folderOf, idOf, keyOf } from "./keys.ts";
import { type Marker, Markers } from "./markers.ts";
import type { ObjectStore } from "./object-store.ts";
import { Session } from "./session.ts";

/** Session documents, per tenant. An empty document is a tombstone. */
export class Sessions {
  readonly #objects: ObjectStore;
  readonly #markers: Markers;

  constructor(objects: ObjectStore, markers = new Markers(objects)) {
    this.#objects = objects;
    this.#markers = markers;
  }

  async load(tenant: string, id: string): Promise<Session | null> {
    const found = await this.look(tenant, id);
    return found === "erased" ? null : found;
  }

  /** Like `load`, but tells an erased session from one that was never written. */
  async look(tenant: string, id: string): Promise<Session | "erased" | null> {
    const key = keyOf(tenant, "sessions", id);
    const object = await this.#objects.get(key);
    if (!object) return null;
    return object.body.length > 0 ? Session.parse(key, object.body, object.etag) : "erased";
  }

  /** Null when another writer came first. */
  async save(session: Session): Promise<Session | null> {
    const { tenant, id } = session.head;
    const kinds: Marker["kind"][] = [
      "index",
      ...new Set(session.last.effects.map(({ type }) => (type === "approval" ? "handoff" : type))),
    ];
    const marked = Promise.all(kinds.map((kind) => this.#markers.add(kind, tenant, id, session.last.turn)));
    const etag = await this.#write(marked, keyOf(tenant, "sessions", id), session.bytes(), session.etag);
    return etag === null ? null : session.storedAs(etag);
  }

  /** Overwrites and never removes: some stores let a conditional write through when the key is missing. */
  async erase(tenant: string, id: string): Promise<void> {
    const marked = this.#markers.add("index", tenant, id, Number.MAX_SAFE_INTEGER);
    await this.#write(marked, keyOf(tenant, "sessions", id), Buffer.alloc(0));
  }

  /** Deletes what was made from an erased session. Safe to repeat. */
  async purge(tenant: string, id: string): Promise<void> {
    for (const kind of DERIVED) {
      for await (const key of this.#objects.list(derivedFolder(tenant, kind, id))) await this.#objects.delete(key);
    }
  }

  /** Erased sessions are among them. */
  async *ids(tenant: string): AsyncIterable<string> {
    for await (const key of this.#objects.list(folderOf(tenant, "sessions"))) yield idOf(key);
  }

  /** Every tenant's, erased ones too. */
  async *all(): AsyncIterable<{ tenant: string; id: string }> {
    for await (const key of this.#objects.list("tenants/")) {
      const [, tenant = "", kind] = key.split("/");
      if (kind === "sessions") yield { tenant: decodeURIComponent(tenant), id: idOf(key) };
    }
  }

  async #write(marked: Promise<unknown>, key: string, body: Buffer, expected?: string | null): Promise<string | null> {
    if (!this.#objects.commitsTogether) await marked;
    const [etag] = await Promise.all([this.#objects.put(key, body, expected), marked]);
    return etag;
  }
}
