import type { AnyChannel, Misread, SessionItem, SessionList, SessionQuery } from "#protocol";

/** What the index knows of one session. All of it can be worked out again from the object store. */
export interface IndexedSession extends Readonly<Omit<SessionItem, "flags">> {
  readonly tenant: string;
  /** A write with a lower revision than the row's is late, and is ignored. An equal one is applied. */
  readonly revision: number;
  /** The day of `created_at`, in the tenant's time zone. */
  readonly day: string;
  /** When the customer last took a turn. */
  readonly active_at: string;
  /** Retention leaves it alone until then, for the sake of a reminder. */
  readonly kept_until?: string;
  /** When the customer last asked to be contacted, if they have. */
  readonly lead_at?: string;
  readonly flags: readonly string[];
  /** Counts reviews, clicks, orders, staff's reading and failed deliveries. A write with a lower count is late too. */
  readonly reviews: number;
  /** The customer has taken a turn since the last review. */
  readonly review_due: boolean;
  /** The text to search: the answers, all that the customer and staff wrote, masked, and the `blindIndexWords` of what was masked. */
  readonly words: string;
  readonly missed: readonly MissedMessage[];
  readonly unanswered: readonly UnansweredQuestion[];
  readonly tallies: Tallies;
}

/** A message to which the bot said that it has no answer. Masked. */
export interface UnansweredQuestion {
  readonly turn: number;
  readonly at: string;
  readonly text: string;
  /** The FAQ that it asked, if that could not be answered for the product at hand. */
  readonly faq_id: string | null;
}

export type FoundQuestion = UnansweredQuestion & Pick<IndexedSession, "session_id" | "language" | "flow_version">;

/** A message that was not understood, only suggested, or corrected at once. Masked. */
export interface MissedMessage {
  readonly turn: number;
  readonly at: string;
  readonly node: string;
  readonly text: string;
  /** The field that it was about, and what the customer then said of it. */
  readonly lesson?: Pick<Misread, "kind" | "value" | "setting" | "others"> & { readonly field: string | null };
}

/** What a session adds to the figures of the day on which it began: by metric, then by name. */
export type Tallies = Readonly<Record<string, Readonly<Record<string, number>>>>;

/**
 * The two things that change a conversation's standing with no turn, and so are applied as it is read. moment.ts
 * says what they do to one conversation, to a query and to the totals.
 */
export interface Moment {
  /** An unfinished conversation whose customer took a turn after this time is still going. */
  readonly goingSince: string;
  /** Assignees who may no longer answer. What they held waits again. */
  readonly departed?: readonly string[];
  /** Assignees that are no account, as a provider's app or a token. They have no badge, so their emergencies are on all. */
  readonly programs?: readonly string[];
}

/** Sessions that began from the day `from` to the day `to`, both as YYYY-MM-DD in the tenant's time zone. */
export interface FiguresQuery extends Moment {
  readonly tenant: string;
  readonly from: string;
  readonly to: string;
  /** Whether generated sessions count. By default they do only until customers come, whose figures they would falsify. */
  readonly generated?: boolean;
  /** Narrows every figure but `channels` to this channel. */
  readonly channel?: AnyChannel;
  /** The metrics that are also wanted day by day. */
  readonly daily: readonly string[];
  /** How many misses to give, at most. */
  readonly misses: number;
}

export interface Total {
  readonly metric: string;
  readonly name: string;
  readonly value: number;
}

export interface Figures {
  /** The generated sessions of the period that were not counted. */
  readonly generatedLeftOut: number;
  readonly totals: readonly Total[];
  readonly days: readonly (Total & { readonly day: string })[];
  /** The sessions that wait for a person, of any day and channel. */
  readonly allWaiting: number;
  /** The metric `fate` for each channel. */
  readonly channels: readonly (Total & { readonly channel: AnyChannel })[];
  /** Taken from the newest sessions. */
  readonly misses: readonly (MissedMessage & { readonly session_id: string; readonly generated: boolean })[];
}

export interface SessionKey {
  readonly tenant: string;
  readonly session_id: string;
}

/** The filters of the session list. All that are given must hold. */
export interface ListQuery extends SessionQuery, Partial<Moment> {
  readonly tenant: string;
  /** The key of the tenant's blind index. With it, `q` also finds what was masked. */
  readonly key?: string;
}

/** The sessions whose `lead_at` is from `since`, and before `until`. */
export interface LeadsQuery {
  readonly tenant: string;
  readonly since: string;
  readonly until: string;
  readonly cursor?: string;
  readonly limit: number;
}

export interface LeadIds {
  readonly ids: readonly string[];
  readonly next_cursor: string | null;
}

/** Derived and rebuildable. It may lag, be down or be lost, and a chat never waits on it. */
export interface SessionIndex {
  /** One transaction. A session that was erased stays erased. Gives the sessions whose write was late, or erased. */
  put(sessions: readonly IndexedSession[]): Promise<SessionKey[]>;
  /** Drops all that is known of these sessions, and remembers only that they are gone. */
  erase(sessions: readonly SessionKey[]): Promise<void>;
  /** Deletes a short transaction's worth of a tenant's rows, and last its counters. False once it had none left. */
  deleteSomeOf(tenant: string): Promise<boolean>;
  /** Clears what was erased out of the database's files. False when they are too large to do that while in use. */
  scrub(erased?: "sessions" | "tenant"): Promise<boolean>;
  /** The latest change that it knows of, which a restored store lacks. An erasure's `turn` is null. */
  latest(): Promise<(SessionKey & { readonly turn: number | null }) | null>;
  get(key: SessionKey): Promise<IndexedSession | null>;
  /** Urgent first, then those that need a person, then the latest. Throws `BadCursor`. */
  list(query: ListQuery): Promise<SessionList>;
  /** All who hold a session of the tenant. */
  assignees(tenant: string): Promise<string[]>;
  /** The ids of sessions last written before `time`, oldest first. With `now`, but for those that are kept until later. */
  idleSince(tenant: string, time: string, limit: number, now?: string): Promise<string[]>;
  /** The idle sessions with a customer's turn that is later than their last review. */
  dueForReview(tenant: string, idleBefore: string, limit: number): Promise<string[]>;
  /** The latest first. Throws `BadCursor`. */
  leads(query: LeadsQuery): Promise<LeadIds>;
  figures(query: FiguresQuery): Promise<Figures>;
  /** The unanswered questions of this many of the newest sessions that have any, latest first. None is generated. */
  unanswered(tenant: string, sessions: number): Promise<FoundQuestion[]>;

  /**
   * Makes the tables if they are missing, and empties them if they have another format.
   * Gives an id that changes whenever that happens, and whether `markBuilt` has been called with it.
   */
  state(): Promise<{ readonly generation: string; readonly built: boolean }>;
  markBuilt(generation: string): Promise<void>;
  /** Empties the sessions and starts a new generation. Counters stay. */
  reset(): Promise<void>;

  /** Adds one to a counter that all servers share, and gives its new value. It is dropped after `expires`, or with its `tenant`. */
  count(key: string, expires: Date, tenant?: string): Promise<number>;
  dropExpiredCounters(now: Date): Promise<void>;

  close(): Promise<void>;
}

export class IndexUnavailable extends Error {
  readonly isSafeToLog = true;
}

export class BadCursor extends Error {}
