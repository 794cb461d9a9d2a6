import { LRUCache } from "lru-cache";
import type { Version } from "#engine";
import { compile, type Sources } from "#flow";
import type { LivePointer, Publication } from "#protocol";
import { UnreadableDocument, type Versions } from "#store";
import { Refusal } from "./refusal.ts";

/** How long another server's publication may take to be seen here. */
const POINTER_TTL_MS = 1_000;

/** The published versions of every tenant, compiled and kept at hand. */
export class Catalog {
  readonly #versions: Versions;
  readonly #now: () => Date;
  readonly #compiled = new LRUCache<string, Version, { tenant: string; id: string }>({
    max: 200,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => this.#open(context.tenant, context.id),
  });
  readonly #live = new LRUCache<string, string>({
    max: 10_000,
    ttl: POINTER_TTL_MS,
    ignoreFetchAbort: true,
    fetchMethod: async (tenant) => (await this.#versions.pointer(tenant))?.version,
  });

  constructor(versions: Versions, now: () => Date) {
    this.#versions = versions;
    this.#now = now;
  }

  async live(tenant: string): Promise<Version> {
    const id = this.#live.get(tenant) ?? (await this.#live.fetch(tenant));
    if (id === undefined) throw new Refusal("tenant_unavailable", `"${tenant}" has no published flow.`);
    return this.version(tenant, id);
  }

  async version(tenant: string, id: string): Promise<Version> {
    const key = `${tenant}/${id}`;
    return this.#compiled.get(key) ?? this.#compiled.forceFetch(key, { context: { tenant, id } });
  }

  /** Publishes the files on disk, unless they are the ones that were last published from there. */
  async publishFiles(tenant: string, version: Version, sources: Sources): Promise<void> {
    const unchanged = (pointer: LivePointer | null) => pointer?.disk_version === version.id;
    if (unchanged(await this.#versions.pointer(tenant))) return;
    await this.#versions.save(tenant, version.id, sources);
    const publication: Publication = { version: version.id, at: this.#now().toISOString(), from: "disk" };
    await this.#versions.movePointer(tenant, (pointer) =>
      unchanged(pointer)
        ? undefined
        : {
            format: 1,
            version: version.id,
            disk_version: version.id,
            history: [...(pointer?.history ?? []), publication],
          },
    );
    this.#compiled.set(`${tenant}/${version.id}`, version);
    this.#live.delete(tenant);
  }

  async #open(tenant: string, id: string): Promise<Version> {
    const stored = await this.#versions.load(tenant, id);
    const version = stored && compile(stored.sources, tenant).version;
    if (!version) throw new UnreadableDocument(`Version ${id} of "${tenant}" is ${stored ? "damaged" : "missing"}.`);
    return { ...version, id };
  }
}
