import type { LRUCache } from "lru-cache";
import { type ZodLiteral, type ZodType, z } from "zod";
import type { KeyedMutex } from "#pool";
import {
  isDamage,
  LaterFormat,
  type ObjectStore,
  type StoredObject,
  StoreUnavailable,
  UnreadableDocument,
} from "../objects/object-store.ts";
import type { Key } from "./keys.ts";

/** The schema of something stored. It must name a format, which every write then carries. */
export type Schema<T> = ZodType<T> & { readonly shape: { readonly format: ZodLiteral<number> } };

export type Content<T> = Omit<T, "format">;
type Change<T> = (current: T | null) => Content<T> | null | undefined;

/**
 * What this process last wrote, for documents that change often. A conditional write tests it, so it may be stale. The
 * mutex keeps a process from racing itself, since some stores are slow to settle a race.
 */
export interface WriteCache<T> {
  readonly written: LRUCache<string, { readonly object: StoredObject; readonly value: T }>;
  readonly mutex: KeyedMutex;
}

const ATTEMPTS = 50;

/** One JSON object in the store. An empty one reads as none. */
export class Document<T> {
  readonly #objects: ObjectStore;
  readonly #schema: Schema<T>;
  readonly #key: Key;
  readonly #survived: () => Promise<boolean>;
  readonly #cache: WriteCache<T> | undefined;

  /** `survived` runs after each write, and gives false if it had to delete the write again. */
  constructor(objects: ObjectStore, schema: Schema<T>, key: Key, survived = async () => true, cache?: WriteCache<T>) {
    this.#cache = cache;
    this.#objects = objects;
    this.#schema = schema;
    this.#key = key;
    this.#survived = survived;
  }

  async get(): Promise<T | null> {
    return this.#parse(await this.#objects.get(this.#key));
  }

  async put(content: Content<T>): Promise<boolean> {
    await this.#objects.put(this.#key, Buffer.from(JSON.stringify(this.#stamp(content))));
    return this.#survived();
  }

  /** Reads, changes and writes until no other writer gets in between. A `change` to nothing writes nothing. */
  update(change: Change<T>): Promise<T | null> {
    return this.#cache?.mutex.run(this.#key, () => this.#update(change)) ?? this.#update(change);
  }

  /**
   * An `update` that starts a damaged document afresh, for records that must not stop an erasure or a notice. It is one
   * conditional write, so it cannot wipe what another writer has just put in the damaged one's place.
   */
  updateOrReplace(change: Change<T>): Promise<T | null> {
    return this.#update(change, true);
  }

  async #update(change: Change<T>, replacesDamaged = false): Promise<T | null> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const cached = attempt === 0 ? this.#cache?.written.get(this.#key) : undefined;
      const object = cached?.object ?? (await this.#objects.get(this.#key));
      let current: T | null = null;
      try {
        current = this.#parse(object);
      } catch (error) {
        if (!(replacesDamaged && isDamage(error))) throw error;
      }
      const content = change(current);
      if (!content && cached) continue;
      if (!content) return current;
      const next = this.#stamp(content);
      const body = Buffer.from(JSON.stringify(next));
      // The write before may have landed, though its reply was lost.
      const isThere = !cached && object?.body.equals(body);
      const etag = isThere ? object?.etag : await this.#objects.put(this.#key, body, object?.etag ?? null);
      if (etag == null) continue;
      this.#cache?.written.set(this.#key, { object: { body, etag }, value: next });
      return (await this.#survived()) ? next : null;
    }
    throw new StoreUnavailable(`${this.#key} is being changed by too many writers at once.`);
  }

  delete(): Promise<void> {
    this.#cache?.written.delete(this.#key);
    return this.#objects.delete(this.#key);
  }

  /** Leaves a tombstone: some stores let a late conditional write through when the key is missing. */
  async blank(): Promise<void> {
    await this.#objects.put(this.#key, Buffer.alloc(0));
  }

  /** Leaves a tombstone only over the very document that `fits`. */
  async blankIf(fits: (current: T) => boolean): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const object = await this.#objects.get(this.#key);
      const current = this.#parse(object);
      if (!object || !current || !fits(current)) return;
      if ((await this.#objects.put(this.#key, Buffer.alloc(0), object.etag)) !== null) return;
    }
    throw new StoreUnavailable(`${this.#key} is being changed by too many writers at once.`);
  }

  #stamp(content: Content<T>): T {
    return { format: this.#schema.shape.format.value, ...content } as T;
  }

  #parse(object: StoredObject | null): T | null {
    const written = this.#cache?.written.get(this.#key);
    if (written && written.object.etag === object?.etag) return written.value;
    this.#cache?.written.delete(this.#key);
    return object?.body.length ? parseDocument(this.#schema, this.#key, object.body.toString()) : null;
  }
}

export function parseDocument<T>(schema: ZodType<T>, key: string, json: string): T {
  let data: unknown;
  try {
    data = JSON.parse(json);
  } catch {
    throw new UnreadableDocument(`${key} is not JSON.`);
  }
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const format = (data as { format?: unknown } | null)?.format;
  if (typeof format === "number" && parsed.error.issues.some(({ path }) => path[0] === "format")) {
    throw new LaterFormat(`${key} has format ${format}, from a later release. Upgrade Senda.`);
  }
  throw new UnreadableDocument(`${key} is damaged: ${z.prettifyError(parsed.error)}`);
}
