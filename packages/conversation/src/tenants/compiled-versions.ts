import { EventEmitter } from "node:events";
import { unescape as decode } from "node:querystring";
import { LRUCache } from "lru-cache";
import type { Shelf, Version } from "#engine";
import { openVersion, type Sources, sizeOfSources } from "#flow";
import type { LivePointer, StoredShelf } from "#protocol";
import { PubSub, UnreadableDocument, type Versions } from "#store";
import { Refusal } from "../admission/refusal.ts";
import { type DatedShelf, shelfOver } from "./shelf-over.ts";

/** How long another server's publication or recall may take to be seen here, if pub/sub loses it. */
const POINTER_TTL_MS = 700;
/** Counts the files of the cached versions. A compiled version takes a few times as much memory. */
const CACHE_BYTES = 16 * 2 ** 20;
const MOVED = "moved/";
const REDACTED = "redacted/";

/** Even the largest version must fit, or each turn of a conversation on it would compile it again. */
const weightOf = (sources: Sources) => Math.min(sizeOfSources(sources) + 1, CACHE_BYTES / 2);

interface Events {
  moved: [tenant: string];
  /** Words were erased from a tenant's versions: just now, or at any time before this process first looked. */
  redacted: [redaction: string, isFirstRead: boolean];
}

interface CachedShelf {
  readonly revision: number;
  readonly live: Version;
  readonly stored: Promise<StoredShelf | null>;
  /** By time zone, and by the version whose sales count. */
  readonly dated: LRUCache<string, DatedShelf>;
}

export class CompiledVersions extends EventEmitter<Events> {
  readonly #versions: Versions;
  readonly #pubsub: PubSub;
  readonly #now: () => Date;
  readonly #compiled = new LRUCache<string, Version, { tenant: string; id: string }>({
    max: 200,
    maxSize: CACHE_BYTES,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { tenant, id }, options }) => {
      const stored = await this.#versions.load(tenant, id);
      const version = stored && (await openVersion(stored.sources));
      if (!version) throw new UnreadableDocument(`Version ${id} of "${tenant}" is ${stored ? "damaged" : "missing"}.`);
      options.size = weightOf(stored.sources);
      return { ...version, id };
    },
  });
  /** Each tenant's live version, which no other tenant's can push out. */
  readonly #serving = new Map<string, { version: Version; key: string; shelf?: number; trial?: string }>();
  readonly #pointers = new LRUCache<string, LivePointer>({
    max: 10_000,
    ttl: POINTER_TTL_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (tenant) => this.#noticeRedaction(tenant, await this.#versions.pointer(tenant)),
  });
  readonly #redactions = new Map<string, string | undefined>();
  readonly #shelves = new Map<string, CachedShelf>();

  constructor(versions: Versions, pubsub = new PubSub(), now = () => new Date()) {
    super();
    this.#versions = versions;
    this.#pubsub = pubsub;
    this.#now = now;
    pubsub.on("key", (key) => {
      const prefix = [MOVED, REDACTED].find((each) => key.startsWith(each));
      if (!prefix) return;
      const tenant = decode(key.slice(prefix.length));
      this.#pointers.delete(tenant);
      if (prefix === MOVED) this.emit("moved", tenant);
      // Reloads at once, since an idle server must not keep the erased words either.
      else (this.#serving.has(tenant) ? this.current(tenant) : this.#pointer(tenant)).catch(() => {});
    });
  }

  async live(tenant: string): Promise<Version> {
    return this.#serve(tenant, await this.#pointer(tenant));
  }

  /** The live version as this process last knew it, with no request to the store. */
  lastServed(tenant: string): Version | undefined {
    return this.#serving.get(tenant)?.version;
  }

  /** Prices need the shop's time `zone`, and the `version` of the conversation, since a trial may have other sales. */
  async current(
    tenant: string,
    zone?: string,
    version?: string,
  ): Promise<{ live: Version; trial?: Version; shelf: Shelf; shelfRevision: number }> {
    const pointer = await this.#pointer(tenant);
    const live = await this.#serve(tenant, pointer);
    const shelfRevision = pointer.shelf ?? 0;
    const trial = pointer.trial && (await this.version(tenant, pointer.trial.version));
    const shelf = await this.shelf(tenant, live, shelfRevision, zone, trial?.id === version ? trial : undefined);
    return { live, trial, shelf, shelfRevision };
  }

  /** The version for a new session, drawn by its random id, and the start time of any trial that is under way. */
  async assign(tenant: string, sessionId: string) {
    const lot = (Number.parseInt(sessionId.slice(0, 8), 16) / 2 ** 32) * 100;
    const pointer = await this.#pointer(tenant);
    const { trial } = pointer;
    const live = await this.#serve(tenant, pointer);
    return { version: trial && lot < trial.share ? await this.version(tenant, trial.version) : live, trial: trial?.at };
  }

  /** The shelf at `revision` or later, with the prices of this moment. A sale's start or end costs no request. */
  async shelf(tenant: string, live: Version, revision: number, zone?: string, shown?: Version): Promise<Shelf> {
    let cached = this.#shelves.get(tenant);
    if (cached?.revision !== revision || cached.live !== live) {
      cached = { revision, live, stored: this.#versions.shelf(tenant).get(), dated: new LRUCache({ max: 8 }) };
      this.#shelves.set(tenant, cached);
      cached.stored.catch(() => this.#shelves.delete(tenant));
    }
    const stored = await cached.stored;
    const [time, key] = [this.#now().getTime(), `${zone} ${shown?.id}`];
    let dated = cached.dated.get(key);
    if (!dated || time < dated.from || time >= dated.until) {
      dated = shelfOver(live, stored?.items ?? [], { time, zone, shown });
      cached.dated.set(key, dated);
    }
    return dated.shelf;
  }

  async version(tenant: string, id: string): Promise<Version> {
    const [serving, key] = [this.#serving.get(tenant), this.#keyOf(tenant, id)];
    if (serving?.key === key) return serving.version;
    return this.#compiled.get(key) ?? this.#compiled.forceFetch(key, { context: { tenant, id } });
  }

  /** Spares compiling a version that is about to go live. */
  keep(tenant: string, version: Version, sources: Sources): void {
    this.#compiled.set(this.#keyOf(tenant, version.id), version, { size: weightOf(sources) });
  }

  /** Tells every process that the tenant's pointer has moved. */
  moved(tenant: string): void {
    this.#pubsub.publish(MOVED + encodeURIComponent(tenant));
  }

  /** Tells every process that erased words were taken out of the tenant's versions. */
  redacted(tenant: string): void {
    this.#pubsub.publish(REDACTED + encodeURIComponent(tenant));
  }

  /** Drops all that this process holds of a tenant that has been erased. */
  forget(tenant: string): void {
    for (const cache of [this.#serving, this.#pointers, this.#redactions, this.#shelves]) cache.delete(tenant);
    this.#dropCompiled(tenant);
  }

  #dropCompiled(tenant: string): void {
    for (const key of [...this.#compiled.keys()]) if (key.startsWith(`${tenant}/`)) this.#compiled.delete(key);
  }

  /** The key names the redaction, so that a version which was compiling during one is not found afterwards. */
  #keyOf(tenant: string, id: string): string {
    return `${tenant}/${id}/${this.#redactions.get(tenant) ?? ""}`;
  }

  #noticeRedaction(tenant: string, pointer: LivePointer | null): LivePointer | undefined {
    const isFirstRead = !this.#redactions.has(tenant);
    const before = this.#redactions.get(tenant);
    const redaction = pointer?.redaction;
    if (pointer) this.#redactions.set(tenant, redaction);
    if (redaction !== undefined && redaction !== before) {
      this.#dropCompiled(tenant);
      this.emit("redacted", redaction, isFirstRead);
    }
    return pointer ?? undefined;
  }

  async #pointer(tenant: string): Promise<LivePointer> {
    const pointer = this.#pointers.get(tenant) ?? (await this.#pointers.fetch(tenant));
    if (!pointer) throw new Refusal("tenant_unavailable", `"${tenant}" has no published flow.`, { unpublished: true });
    return pointer;
  }

  async #serve(tenant: string, pointer: LivePointer): Promise<Version> {
    const { version: id, shelf } = pointer;
    const trial = pointer.trial?.version;
    const cached = this.#serving.get(tenant);
    const key = this.#keyOf(tenant, id);
    if (cached?.key === key && cached.shelf === shelf && cached.trial === trial) return cached.version;
    const version = await this.version(tenant, id);
    const isFirst = this.#serving.get(tenant) === cached;
    this.#serving.set(tenant, { version, key, shelf, trial });
    if (cached && isFirst) this.emit("moved", tenant);
    return version;
  }
}
