import { LRUCache } from "lru-cache";
import type { Shelf, Version } from "#engine";
import { openVersion } from "#flow";
import type { LivePointer, StoredShelf } from "#protocol";
import { UnreadableDocument, type Versions } from "#store";
import { Refusal } from "./refusal.ts";

/** How long another server's publication or recall may take to be seen here. */
const POINTER_TTL_MS = 700;

/** The published versions of every tenant, compiled and kept at hand. */
export class CompiledVersions {
  readonly #versions: Versions;
  readonly #compiled = new LRUCache<string, Version, { tenant: string; id: string }>({
    max: 200,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.#open(context.tenant, context.id),
  });
  readonly #live = new LRUCache<string, LivePointer>({
    max: 10_000,
    ttl: POINTER_TTL_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (tenant) => (await this.#versions.pointer(tenant)) ?? undefined,
  });
  readonly #shelves = new Map<string, { revision: number; live: Version; shelf: Promise<Shelf> }>();

  constructor(versions: Versions) {
    this.#versions = versions;
  }

  async live(tenant: string): Promise<Version> {
    return this.version(tenant, (await this.#pointer(tenant)).version);
  }

  /** The live version, and the shelf over it. */
  async current(tenant: string): Promise<{ live: Version; shelf: Shelf; shelfRevision: number }> {
    const { version, shelf: shelfRevision = 0 } = await this.#pointer(tenant);
    const live = await this.version(tenant, version);
    return { live, shelf: await this.shelf(tenant, live, shelfRevision), shelfRevision };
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
    const key = `${tenant}/${id}`;
    return this.#compiled.get(key) ?? this.#compiled.forceFetch(key, { context: { tenant, id } });
  }

  /** Spares compiling a version that is about to go live. */
  keep(tenant: string, version: Version): void {
    this.#compiled.set(`${tenant}/${version.id}`, version);
  }

  /** This process has moved the tenant's pointer. */
  moved(tenant: string): void {
    this.#live.delete(tenant);
  }

  async #pointer(tenant: string): Promise<LivePointer> {
    const pointer = this.#live.get(tenant) ?? (await this.#live.fetch(tenant));
    if (!pointer) throw new Refusal("tenant_unavailable", `"${tenant}" has no published flow.`);
    return pointer;
  }

  async #open(tenant: string, id: string): Promise<Version> {
    const stored = await this.#versions.load(tenant, id);
    const version = stored && (await openVersion(stored.sources));
    if (!version) throw new UnreadableDocument(`Version ${id} of "${tenant}" is ${stored ? "damaged" : "missing"}.`);
    return { ...version, id };
  }
}

function shelfOver({ knowledge }: Version, stored: StoredShelf | null): Shelf {
  const items = (stored?.items ?? []).map(({ id, in_stock, withdrawn, amount, over }) => {
    const holds = over === knowledge.products.get(id)?.amount;
    return [id, { in_stock, withdrawn, amount: holds ? amount : undefined }] as const;
  });
  return { items: new Map(items) };
}
