import { LRUCache } from "lru-cache";
import type { Version } from "#engine";
import { compile, type Sources } from "#flow";
import type { LivePointer, Publication } from "#protocol";
import { StoreUnavailable, UnreadableDocument, type Versions } from "#store";
import {
  lineageOf,
  movedTo,
  type Obstacle,
  type Origin,
  obstacleTo,
  pulled,
  undoesBrowserEdit,
} from "./live-pointer.ts";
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

  /** Publishes the files on disk, unless they were last published from there or would undo an edit from the browser. */
  async publishFiles(
    tenant: string,
    version: Version,
    sources: Sources,
  ): Promise<"published" | "unchanged" | "kept_browser_edit"> {
    return this.#publish(tenant, version, sources, { from: "disk" }, (pointer) => {
      if (pointer?.disk_version === version.id) return "unchanged";
      return undoesBrowserEdit(pointer, version.id) ? "kept_browser_edit" : undefined;
    });
  }

  /** What would keep a version from going live at this moment. */
  async obstacle(tenant: string, id: string, origin: Origin): Promise<Obstacle | undefined> {
    return obstacleTo(await this.#versions.pointer(tenant), id, origin);
  }

  /** Stores a version and makes it live. The pointer that decides an obstacle is the one that is written over. */
  publish(tenant: string, version: Version, sources: Sources, origin: Origin) {
    return this.#publish(tenant, version, sources, origin, (pointer) => obstacleTo(pointer, version.id, origin));
  }

  /** The version that a rollback goes to by default. */
  previous(pointer: LivePointer): string | undefined {
    return lineageOf(pointer).at(-2);
  }

  /** Makes a stored version live again, unless `base` is no longer the live one. */
  restore(tenant: string, id: string, { base, by }: { base: string; by?: string | undefined }) {
    return this.#move(tenant, { version: id, from: "rollback", by }, (pointer) =>
      pointer?.version === base ? undefined : "stale_base",
    );
  }

  /** Notes that the files on disk are now this version's. */
  async markPulled(tenant: string, id: string): Promise<void> {
    await this.#versions.live(tenant).update((pointer) => (pointer ? pulled(pointer, id) : undefined));
  }

  /** What is wrong with a version as the store has it now, as the end of a sentence. */
  async faultOf(tenant: string, id: string): Promise<string | undefined> {
    try {
      const stored = await this.#versions.load(tenant, id);
      if (!stored) return "is missing";
      if (stored.id === id && compile(stored.sources, tenant).version?.id === id) return undefined;
      return "was altered: its files no longer hash to its id";
    } catch (error) {
      if (error instanceof UnreadableDocument) return `is unreadable (${error.message})`;
      throw error;
    }
  }

  async #publish<Stop extends string>(
    tenant: string,
    version: Version,
    sources: Sources,
    { from, by }: Origin,
    stop: (pointer: LivePointer | null) => Stop | undefined,
  ): Promise<Stop | "published" | "unchanged"> {
    const early = stop(await this.#versions.pointer(tenant));
    if (early) return early;
    // A sound copy is never written again, since conversations may be running on it.
    if (await this.faultOf(tenant, version.id)) {
      await this.#versions.of(tenant).at(version.id).put({ id: version.id, sources });
      const fault = await this.faultOf(tenant, version.id);
      if (fault) {
        throw new StoreUnavailable(
          `Version ${version.id} of "${tenant}" was written, but on reading it back it ${fault}. Nothing went live.`,
        );
      }
    }
    this.#compiled.set(`${tenant}/${version.id}`, version);
    return this.#move(tenant, { version: version.id, from, by }, stop);
  }

  async #move<Stop extends string>(
    tenant: string,
    what: Omit<Publication, "at">,
    stop: (pointer: LivePointer | null) => Stop | undefined,
  ): Promise<Stop | "published" | "unchanged"> {
    const publication = { ...what, at: this.#now().toISOString() };
    let outcome: Stop | "published" | "unchanged" | undefined;
    await this.#versions.live(tenant).update((pointer) => {
      const isLive = pointer?.version === what.version;
      // The write of the attempt before may have landed, and its reply been lost.
      if (isLive && outcome === "published" && pointer.history.at(-1)?.at === publication.at) return undefined;
      outcome = stop(pointer);
      if (outcome) return undefined;
      outcome = isLive ? "unchanged" : "published";
      if (!isLive) return movedTo(pointer, publication);
      return what.from === "disk" ? pulled(pointer, what.version) : undefined;
    });
    this.#live.delete(tenant);
    return outcome ?? "unchanged";
  }

  async #open(tenant: string, id: string): Promise<Version> {
    const stored = await this.#versions.load(tenant, id);
    const version = stored && compile(stored.sources, tenant).version;
    if (!version) throw new UnreadableDocument(`Version ${id} of "${tenant}" is ${stored ? "damaged" : "missing"}.`);
    return { ...version, id };
  }
}
