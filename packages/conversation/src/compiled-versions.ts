import { EventEmitter } from "node:events";
import { unescape as unescaped } from "node:querystring";
import { LRUCache } from "lru-cache";
import type { Shelf, Version } from "#engine";
import { hasCaughtUp, openVersion, type Sources, sizeOf } from "#flow";
import type { LivePointer, StoredShelf } from "#protocol";
import { News, UnreadableDocument, type Versions } from "#store";
import { Refusal } from "./refusal.ts";

/** How long another server's publication or recall may take to be seen here, if no news of it comes. */
const POINTER_TTL_MS = 700;
/** Of the files of the versions that are kept besides the live ones. A compiled version takes some times its files. */
const KEPT_BYTES = 16 * 2 ** 20;
const MOVED = "moved/";

/** Even the largest is kept, or each turn of a conversation on it would compile it again. */
const weightOf = (sources: Sources) => Math.min(sizeOf(sources) + 1, KEPT_BYTES / 2);

/** The published versions of every tenant, compiled and kept at hand. It emits a tenant whose pointer has moved. */
export class CompiledVersions extends EventEmitter<{ moved: [string] }> {
  readonly #versions: Versions;
  readonly #news: News;
  readonly #compiled = new LRUCache<string, Version, { tenant: string; id: string }>({
    max: 200,
    maxSize: KEPT_BYTES,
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
  readonly #serving = new Map<string, { version: Version; shelf: number | undefined; trial: string | undefined }>();
  readonly #live = new LRUCache<string, LivePointer>({
    max: 10_000,
    ttl: POINTER_TTL_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (tenant) => (await this.#versions.pointer(tenant)) ?? undefined,
  });
  readonly #shelves = new Map<string, { revision: number; live: Version; shelf: Promise<Shelf> }>();

  constructor(versions: Versions, news = new News()) {
    super();
    this.#versions = versions;
    this.#news = news;
    news.on("key", (key) => {
      if (!key.startsWith(MOVED)) return;
      const tenant = unescaped(key.slice(MOVED.length));
      this.#live.delete(tenant);
      this.emit("moved", tenant);
    });
  }

  async live(tenant: string): Promise<Version> {
    return this.#serve(tenant, await this.#pointer(tenant));
  }

  /** The live version as this process last knew it, with no request to the store. */
  lastServed(tenant: string): Version | undefined {
    return this.#serving.get(tenant)?.version;
  }

  /** The live version, any that is on trial beside it, and the shelf over them. */
  async current(tenant: string): Promise<{ live: Version; trial?: Version; shelf: Shelf; shelfRevision: number }> {
    const pointer = await this.#pointer(tenant);
    const [live, shelfRevision] = [await this.#serve(tenant, pointer), pointer.shelf ?? 0];
    const trial = pointer.trial && (await this.version(tenant, pointer.trial.version));
    return { live, trial, shelf: await this.shelf(tenant, live, shelfRevision), shelfRevision };
  }

  /** The version for a new conversation, and when the trial began that it is part of. `lot` is from 0 up to 100. */
  async allot(tenant: string, lot: number): Promise<{ version: Version; trial: string | undefined }> {
    const pointer = await this.#pointer(tenant);
    const { trial } = pointer;
    const live = await this.#serve(tenant, pointer);
    return { version: trial && lot < trial.share ? await this.version(tenant, trial.version) : live, trial: trial?.at };
  }

  /** At that revision or a later one. */
  shelf(tenant: string, live: Version, revision: number): Promise<Shelf> {
    const held = this.#shelves.get(tenant);
    if (held?.revision === revision && held.live === live) return held.shelf;
    const shelf = this.#versions
      .shelf(tenant)
      .get()
      .then((stored) => shelfOver(live, stored));
    this.#shelves.set(tenant, { revision, live, shelf });
    shelf.catch(() => this.#shelves.delete(tenant));
    return shelf;
  }

  async version(tenant: string, id: string): Promise<Version> {
    const serving = this.#serving.get(tenant)?.version;
    if (serving?.id === id) return serving;
    const key = `${tenant}/${id}`;
    return this.#compiled.get(key) ?? this.#compiled.forceFetch(key, { context: { tenant, id } });
  }

  /** Spares compiling a version that is about to go live. */
  keep(tenant: string, version: Version, sources: Sources): void {
    this.#compiled.set(`${tenant}/${version.id}`, version, { size: weightOf(sources) });
  }

  /** This process has moved the tenant's pointer. */
  moved(tenant: string): void {
    this.#news.tell(MOVED + encodeURIComponent(tenant));
  }

  async #pointer(tenant: string): Promise<LivePointer> {
    const pointer = this.#live.get(tenant) ?? (await this.#live.fetch(tenant));
    if (!pointer) throw new Refusal("tenant_unavailable", `"${tenant}" has no published flow.`, { unpublished: true });
    return pointer;
  }

  async #serve(tenant: string, pointer: LivePointer): Promise<Version> {
    const [id, shelf, trial] = [pointer.version, pointer.shelf, pointer.trial?.version];
    const held = this.#serving.get(tenant);
    if (held?.version.id === id && held.shelf === shelf && held.trial === trial) return held.version;
    const version = await this.version(tenant, id);
    const isFirst = this.#serving.get(tenant) === held;
    this.#serving.set(tenant, { version, shelf, trial });
    if (held && isFirst) this.emit("moved", tenant);
    return version;
  }
}

function shelfOver(live: Version, stored: StoredShelf | null): Shelf {
  const items = (stored?.items ?? []).map(({ id, in_stock, withdrawn, amount, over, over_trial = over, held }) => {
    const product = live.knowledge.products.get(id);
    const isLatest = !product || product.amount === over || product.amount === over_trial;
    const isHeld = held && !hasCaughtUp(live, id, held);
    return [id, { in_stock, withdrawn: isHeld || withdrawn, amount: isLatest ? amount : undefined }] as const;
  });
  return { items: new Map(items) };
}
