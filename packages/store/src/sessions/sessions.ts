import { LRUCache } from "lru-cache";
import type { z } from "zod";
import { KeyedMutex } from "#pool";
import {
  Delivery,
  FilePart,
  Lease,
  Photo,
  ProposedTest,
  RecallSubscription,
  Receipt,
  Review,
  Sale,
  ScheduleNote,
  Seen,
  type SessionHead,
  Thread,
} from "#protocol";
import { type Collection, collection } from "../documents/collection.ts";
import { Document, type Schema, type WriteCache } from "../documents/document.ts";
import { folderOf, type Key, keyOf, nameInKey, segment } from "../documents/keys.ts";
import { ignoreUnreadable, type ObjectStore } from "../objects/object-store.ts";
import { workCausedBy } from "../outbox/marker.ts";
import { Markers } from "../outbox/markers.ts";
import { keyOfEntry, Schedule, type ScheduleEntry } from "../outbox/schedule.ts";
import type { PubSub } from "../pubsub/pubsub.ts";
import { movesIn } from "../tenants/moves.ts";
import { customersIn } from "./customers.ts";
import { questionGroupsIn } from "./question-groups.ts";
import { Session } from "./session.ts";
import { UnreadNotices } from "./unread-notices.ts";

/** The documents that derive from a session. Each is erased and copied with it. The export must say if it leaves. */
const DERIVED = {
  reviews: Review,
  deliveries: Delivery,
  leases: Lease,
  proposals: ProposedTest,
  receipts: Receipt,
  sales: Sale,
  photos: Photo,
  files: FilePart,
  seen: Seen,
  threads: Thread,
  showings: RecallSubscription,
  schedules: ScheduleNote,
};
export type DerivedKind = keyof typeof DERIVED;
type Derived = { [Kind in DerivedKind]: z.infer<(typeof DERIVED)[Kind]> };
const SCHEMAS: { readonly [Kind in DerivedKind]: Schema<Derived[Kind]> } = DERIVED;

/** Stands for the id where a derived document is of no session. */
export const NO_SESSION = "-";

/** How the name of a reminder's receipt begins, among a session's `deliveries`. */
export const REMINDER_RECEIPT = "follow-up-";

export const sessionKey = (tenant: string, id: string) => keyOf(folderOf(tenant, "sessions"), id);
const ownFolder = (tenant: string, kind: string, id: string): Key => `${folderOf(tenant, kind)}${segment(id)}/`;

export function sessionKeyOf(key: string): string | undefined {
  const [root, tenant, kind = "", id] = key.split("/");
  if (root !== "tenants" || id === NO_SESSION) return undefined;
  if (kind === "sessions") return key;
  return Object.hasOwn(DERIVED, kind) ? `tenants/${tenant}/sessions/${id}.json` : undefined;
}

/** Session documents, per tenant. An empty document is a tombstone. */
export class Sessions {
  readonly customers: ReturnType<typeof customersIn>;
  readonly moves: ReturnType<typeof movesIn>;
  readonly unread: UnreadNotices;
  readonly questions: ReturnType<typeof questionGroupsIn>;
  readonly schedule: Schedule;
  readonly #objects: ObjectStore;
  readonly #markers: Markers;
  /** Sessions as this process last wrote them, to spare parsing. One is used only while the store has its etag. */
  readonly #written = new LRUCache<string, Session>({
    max: 1_000,
    maxSize: 16 * 2 ** 20,
    sizeCalculation: ({ size }) => size,
  });
  /** A thread is written several times a turn. */
  readonly #threads: WriteCache<Thread> = {
    written: new LRUCache({ maxSize: 2 * 2 ** 20, sizeCalculation: ({ object }) => object.body.length }),
    mutex: new KeyedMutex(),
  };

  constructor(objects: ObjectStore, markers = new Markers(objects)) {
    this.#objects = objects;
    this.#markers = markers;
    this.customers = customersIn(objects);
    this.moves = movesIn(objects);
    this.unread = new UnreadNotices(objects);
    this.questions = questionGroupsIn(objects);
    const noteOf = ({ tenant, id, due, serial }: ScheduleEntry) =>
      this.of(tenant, id, "schedules").at(`${due}-${serial}`);
    this.schedule = new Schedule(objects, markers, {
      put: (entry) => noteOf(entry).put({}),
      delete: (entry) => noteOf(entry).delete(),
    });
  }

  async load(tenant: string, id: string): Promise<Session | null> {
    const found = await this.lookUp(tenant, id);
    return found === "erased" ? null : found;
  }

  /** Like `load`, but tells an erased session from one that was never written. */
  async lookUp(tenant: string, id: string): Promise<Session | "erased" | null> {
    const key = sessionKey(tenant, id);
    const known = this.#written.get(key);
    if (known && known.etag === (await this.#objects.etag?.(key))) return known;
    const object = await this.#objects.get(key);
    if (known && known.etag === object?.etag) return known;
    this.#written.delete(key);
    if (!object) return null;
    return object.body.length > 0 ? Session.parse(key, object.body, object.etag) : "erased";
  }

  /** The language of a session that this process has lately written, with no request to the store. */
  languageOf(tenant: string, id: string): string | undefined {
    return this.#written.peek(sessionKey(tenant, id))?.head.snapshot.language;
  }

  /** Reads only the head, which is undefined if it is too damaged. Null when there is no session. */
  async loadHead(tenant: string, id: string): Promise<{ head: SessionHead | undefined } | null> {
    const object = await this.#objects.get(sessionKey(tenant, id));
    return object?.body.length ? { head: Session.headIn(object.body) } : null;
  }

  get pubsub(): PubSub {
    return this.#markers.pubsub;
  }

  /** Null when another writer came first. */
  async save(session: Session): Promise<Session | null> {
    const { tenant, id } = session.head;
    const kinds = workCausedBy(session.head, session.last);
    const marked = Promise.all(kinds.map((kind) => this.#markers.write(kind, tenant, id, session.last.turn)));
    const key = sessionKey(tenant, id);
    const etag = await this.#write(marked, () => this.#put(key, session));
    if (etag === null) return null;
    const stored = session.storedAs(etag);
    this.#written.set(key, stored);
    return stored;
  }

  /** Has the index read a session again, because one of its derived documents has changed. */
  reindex(tenant: string, id: string): Promise<void> {
    return this.#markers.add("index", tenant, id, 0);
  }

  /** Overwrites and never removes: some stores let a conditional write through when the key is missing. */
  async erase(tenant: string, id: string): Promise<void> {
    const marked = Promise.all([this.#markers.write("index", tenant, id, Number.MAX_SAFE_INTEGER)]);
    await this.#write(marked, () => this.#objects.put(sessionKey(tenant, id), Buffer.alloc(0)));
    this.#written.delete(sessionKey(tenant, id));
  }

  /** A session's derived documents of one kind. A write that races with the session's erasure is deleted again. */
  of<Kind extends DerivedKind>(tenant: string, id: string, kind: Kind): Collection<Derived[Kind]> {
    return collection(this.#objects, SCHEMAS[kind], ownFolder(tenant, kind, id), () => this.#survived(tenant, id));
  }

  thread(tenant: string, id: string): Document<Thread> {
    const key = keyOf(ownFolder(tenant, "threads", id), "thread");
    return new Document(this.#objects, Thread, key, () => this.#survived(tenant, id), this.#threads);
  }

  ofAll<Kind extends DerivedKind>(tenant: string, kind: Kind): Promise<Derived[Kind][]> {
    return collection(this.#objects, SCHEMAS[kind], folderOf(tenant, kind)).all();
  }

  /** Deletes the derived documents of an erased session. Safe to repeat. */
  async purge(tenant: string, id: string): Promise<void> {
    const thread = await this.thread(tenant, id).get().catch(ignoreUnreadable);
    if (thread) await this.customers.forget(tenant, id, thread).then(() => this.thread(tenant, id).delete());
    for await (const name of this.of(tenant, id, "schedules").names()) {
      const [due = 0, serial = 0] = name.split("-").map(Number);
      await this.#objects.delete(keyOfEntry({ tenant, id, due, serial }));
    }
    for (const kind of Object.keys(DERIVED)) {
      for await (const key of this.#objects.list(ownFolder(tenant, kind, id))) await this.#objects.delete(key);
    }
    await this.unread.leave(tenant, id);
    await this.questions.forget(tenant, id);
  }

  /** Has a worker clear what was erased out of the store's own files, where it has any. */
  async askForScrub(tenant: string, id: string): Promise<void> {
    if (this.#objects.scrub) await this.#markers.add("scrub", tenant, id, 0);
  }

  /** Drops what this process remembers of a tenant that has been erased. */
  forget(tenant: string): void {
    for (const cache of [this.#written, this.#threads.written])
      for (const key of [...cache.keys()]) if (key.startsWith(`tenants/${segment(tenant)}/`)) cache.delete(key);
  }

  /** Includes erased sessions. */
  async *ids(tenant: string): AsyncIterable<string> {
    for await (const key of this.#objects.list(folderOf(tenant, "sessions"))) yield nameInKey(key);
  }

  /** Every tenant's sessions, erased ones too. */
  async *all() {
    for await (const key of this.#objects.list("tenants/")) {
      const [, tenant = "", kind] = key.split("/");
      if (kind === "sessions") yield { tenant: decodeURIComponent(tenant), id: nameInKey(key) };
    }
  }

  async #survived(tenant: string, id: string): Promise<boolean> {
    const erased = (await this.#objects.get(sessionKey(tenant, id)))?.body.length === 0;
    if (erased) await this.purge(tenant, id);
    return !erased;
  }

  #put(key: string, session: Session): Promise<string | null> {
    const { etag } = session;
    const amendment = session.amendment();
    if (this.#objects.amend && etag && amendment) return this.#objects.amend(key, amendment, etag);
    return this.#objects.put(key, session.bytes(), etag);
  }

  async #write(marked: Promise<string[]>, write: () => Promise<string | null>): Promise<string | null> {
    if (!this.#objects.commitsTogether) await marked;
    const written = write();
    // A write that fails may have landed all the same.
    const [keys] = await Promise.all([marked, written.catch(() => {})]);
    for (const each of keys) this.#markers.pubsub.publish(each);
    return written;
  }
}
