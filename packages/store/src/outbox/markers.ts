import type { ObjectStore } from "../objects/object-store.ts";
import { PubSub } from "../pubsub/pubsub.ts";
import { Backlog } from "./backlog.ts";
import { keyOfMarker, MARKER_ROOT, type Marker, parseMarkerKey, WORK_KINDS, type WorkKind } from "./marker.ts";

/** Longer than any write takes. After it, a turn that was announced and has not landed never will. */
const GRACE_MS = 5 * 60_000;
const SET_ASIDE_MS = 5 * 60_000;
const BODY = Buffer.from(JSON.stringify({ format: 1 }));

type SessionName = Pick<Marker, "tenant" | "id">;

/** One key for a session and a kind of work, however often that fails. */
const setAsideMarker = (work: WorkKind, { tenant, id }: SessionName): Marker => ({
  kind: `aside-${work}`,
  tenant,
  id,
  turn: 0,
  at: 0,
});

export class Markers {
  readonly pubsub: PubSub;
  readonly #objects: ObjectStore;
  readonly #now: () => Date;
  readonly #backlog: Backlog;

  constructor(objects: ObjectStore, now: () => Date = () => new Date(), pubsub = new PubSub()) {
    this.pubsub = pubsub;
    this.#objects = objects;
    this.#now = now;
    this.#backlog = new Backlog(objects, pubsub, now);
  }

  async add(kind: Marker["kind"], tenant: string, id: string, turn: number): Promise<void> {
    this.pubsub.publish(await this.write(kind, tenant, id, turn));
  }

  /** Gives the key, for the caller to publish once the turn is written too. */
  async write(kind: Marker["kind"], tenant: string, id: string, turn: number): Promise<string> {
    const key = keyOfMarker({ kind, tenant, id, turn, at: this.#now().getTime() });
    await this.#objects.put(key, BODY);
    return key;
  }

  /** Lists the store itself, oldest first. */
  async *list(kind: Marker["kind"]): AsyncIterable<Marker> {
    for await (const key of this.#objects.list(`${MARKER_ROOT}${kind}/`)) {
      const marker = parseMarkerKey(key);
      if (marker) yield marker;
    }
  }

  /** The markers that this process knows of. It seldom costs a request. */
  async known(kind: Marker["kind"]): Promise<Marker[]> {
    return (await this.#backlog.of(kind)).map(({ marker }) => marker);
  }

  async due(kind: Marker["kind"]): Promise<Marker[]> {
    const entries = await this.#backlog.of(kind);
    const time = this.#now().getTime();
    return entries.flatMap(({ marker, deferredUntil = 0 }) => (deferredUntil > time ? [] : marker));
  }

  #defer(marker: Marker, ms: number) {
    const entry = this.#backlog.entryOf(marker);
    if (entry) entry.deferredUntil = this.#now().getTime() + ms;
  }

  /** Defers a marker whose turn has not landed until its key is published, or removes it if that is too late. */
  async awaitTurn(marker: Marker): Promise<void> {
    if (this.isAbandoned(marker)) return this.remove(marker);
    const entry = this.#backlog.entryOf(marker);
    if (entry?.isPublished) entry.isPublished = false;
    else this.#defer(marker, this.#backlog.listingIntervalMs);
  }

  /** Timed by this process alone, since its writer's clock may be wrong by any amount. */
  isAbandoned(marker: Marker): boolean {
    const time = this.#now().getTime();
    return time - (this.#backlog.entryOf(marker)?.since ?? time) > GRACE_MS;
  }

  async remove(marker: Marker): Promise<void> {
    await this.#objects.delete(keyOfMarker(marker));
    this.#backlog.forget(marker);
  }

  /** Records that a session's work keeps failing, with a marker that is due now and then. */
  async setAside(work: WorkKind, session: SessionName): Promise<void> {
    const marker = setAsideMarker(work, session);
    if (!this.#backlog.entryOf(marker)) {
      await this.#objects.put(keyOfMarker(marker), BODY);
      this.pubsub.publish(keyOfMarker(marker));
    }
    this.#defer(marker, SET_ASIDE_MS);
  }

  async clearSetAside(work: WorkKind, session: SessionName): Promise<void> {
    const marker = setAsideMarker(work, session);
    if (this.#backlog.entryOf(marker)) await this.remove(marker);
  }

  async listSetAside() {
    const each = WORK_KINDS.map(async (work) =>
      (await this.known(`aside-${work}`)).map(({ tenant, id }) => ({ tenant, id, work })),
    );
    return (await Promise.all(each)).flat();
  }
}
