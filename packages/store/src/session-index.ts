import type { SessionList, StoredTurn } from "#protocol";

/** What the index knows of one session. All of it can be worked out again from the object store. */
export interface IndexedSession {
  readonly tenant: string;
  readonly session_id: string;
  /** A write with a lower revision than the row's is late, and is ignored. An equal one is applied. */
  readonly revision: number;
  readonly turn: number;
  readonly created_at: string;
  readonly updated_at: string;
  readonly language: string;
  readonly flow_version: string;
  readonly status: StoredTurn["status"];
  readonly current_node: string;
  readonly handoff_reason: string | null;
  readonly needs_human: boolean;
  readonly urgent: boolean;
}

export interface SessionKey {
  readonly tenant: string;
  readonly session_id: string;
}

/** The filters of the session list. All that are given must hold. */
export interface ListQuery {
  readonly tenant: string;
  readonly status?: StoredTurn["status"] | undefined;
  readonly needs_human?: boolean | undefined;
  readonly node?: string | undefined;
  /** Words of the masked conversation, or a session's id. */
  readonly q?: string | undefined;
  /** A page's `next_cursor`. */
  readonly cursor?: string | undefined;
  readonly limit: number;
}

/** Derived and rebuildable. It may lag, be down or be lost, and a chat never waits on it. */
export interface SessionIndex {
  /** One transaction. A session that was erased stays erased. */
  put(sessions: readonly IndexedSession[]): Promise<void>;
  /** Drops all that is known of these sessions, and remembers only that they are gone. */
  erase(sessions: readonly SessionKey[]): Promise<void>;
  get(key: SessionKey): Promise<IndexedSession | null>;
  /** Urgent first, then the latest. Throws `BadCursor`. */
  list(query: ListQuery): Promise<SessionList>;
  /** The ids of sessions last written before `time`, oldest first. */
  idleSince(tenant: string, time: string, limit: number): Promise<string[]>;

  /**
   * Makes the tables if they are missing, and empties them if they have another format.
   * Gives an id that changes whenever that happens, and whether `markBuilt` has been called with it.
   */
  state(): Promise<{ readonly generation: string; readonly built: boolean }>;
  markBuilt(generation: string): Promise<void>;
  /** Empties the sessions and starts a new generation. Counters stay. */
  reset(): Promise<void>;

  /** Adds one to a counter that all servers share, and gives its new value. It is dropped after `expires`. */
  count(key: string, expires: Date): Promise<number>;
  dropExpiredCounters(now: Date): Promise<void>;

  close(): Promise<void>;
}

/** The index did not answer. */
export class IndexUnavailable extends Error {}

/** A cursor that no page gave. */
export class BadCursor extends Error {}
