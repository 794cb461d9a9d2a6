import { LRUCache } from "lru-cache";
import type { Version } from "#engine";
import { openVersion } from "#flow";
import { UnreadableDocument, type Versions } from "#store";
import { Refusal } from "./refusal.ts";

/** How long another server's publication may take to be seen here. */
const POINTER_TTL_MS = 1_000;

/** The published versions of every tenant, compiled and kept at hand. */
export class CompiledVersions {
  readonly #versions: Versions;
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

  constructor(versions: Versions) {
    this.#versions = versions;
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

  /** Spares compiling a version that is about to go live. */
  keep(tenant: string, version: Version): void {
    this.#compiled.set(`${tenant}/${version.id}`, version);
  }

  /** This process has moved the tenant's pointer. */
  moved(tenant: string): void {
    this.#live.delete(tenant);
  }

  async #open(tenant: string, id: string): Promise<Version> {
    const stored = await this.#versions.load(tenant, id);
    const version = stored && (await openVersion(stored.sources));
    if (!version) throw new UnreadableDocument(`Version ${id} of "${tenant}" is ${stored ? "damaged" : "missing"}.`);
    return { ...version, id };
  }
}
