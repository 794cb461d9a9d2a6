export interface StoredObject {
  readonly body: Buffer;
  readonly etag: string;
}

/** A new first line for an object, and a new `ending` in place of its last `cut` bytes. */
export interface Amendment {
  /** Ends in a newline. */
  readonly firstLine: string;
  readonly cut: number;
  readonly ending: string;
}

/** The source of truth. When a write resolves, it is durable. */
export interface ObjectStore {
  get(key: string): Promise<StoredObject | null>;
  /** Reads the etag without the body, where that is cheaper. */
  etag?(key: string): Promise<string | null>;
  /**
   * With `expected`, writes only over that etag, or for `null` only where there is nothing.
   * Gives the new etag, or null when the condition failed.
   */
  put(key: string, body: Buffer, expected?: string | null): Promise<string | null>;
  /** A `put` over the etag `expected` whose cost does not grow with the object, where the store has one. */
  amend?(key: string, amendment: Amendment, expected: string): Promise<string | null>;
  delete(key: string): Promise<void>;
  /** Keys under a prefix, in order, a page at a time. A caller that wants only the first few gives a `pageSize`. */
  list(prefix: string, pageSize?: number): AsyncIterable<string>;
  /** The names of the folders directly under a prefix, where that is cheaper than listing them. Some may be empty. */
  folders?(prefix: string): AsyncIterable<string>;
  /** Writes begun in the same tick land together or not at all. */
  readonly commitsTogether?: boolean;
  /** Removes overwritten bytes that the store itself still keeps, where it can. A `gentle` one takes longer, and holds up no turn. */
  scrub?(pace?: "gentle"): Promise<void>;
  /** Throws while the store cannot be read, or refuses writes. It costs a write only after one has failed. */
  check(): Promise<void>;
  /** The time by the store's own clock, where that is another machine's. */
  readonly now?: () => Date;
  close(): Promise<void>;
}

/** The store did not answer. A write that ends in this may or may not have landed. */
export class StoreUnavailable extends Error {
  readonly isSafeToLog = true;
}

/** A stored document is damaged, or comes from a later release. */
export class UnreadableDocument extends Error {
  readonly isSafeToLog = true;
}

/** A stored document comes from a later release, which may be using it. */
export class LaterFormat extends UnreadableDocument {}

export const isDamage = (error: unknown) => error instanceof UnreadableDocument && !(error instanceof LaterFormat);

export function ignoreUnreadable(error: unknown): undefined {
  if (!(error instanceof UnreadableDocument)) throw error;
}
