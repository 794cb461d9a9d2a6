/** Raise it with any change to LAYOUT or to what a row holds. Nothing is migrated: the tables are made anew and filled from the store. */
export const FORMAT = 14;

export interface Layout {
  readonly columns: Readonly<Record<string, "text" | "integer" | "float8">>;
  readonly key: readonly string[];
  readonly indexes?: Readonly<Record<string, { readonly on: readonly string[]; readonly where?: string }>>;
}

/** The order of the session list, backwards. */
const LIST_ORDER = ["priority", "updated_at", "session_id"] as const;

/** The names have a prefix because these tables get dropped, and the database may hold somebody else's. */
export const LAYOUT = {
  senda_state: {
    columns: { generation: "text", format: "integer", built: "integer", latest: "text", latest_at: "text" },
    key: ["generation"],
  },
  senda_sessions: {
    columns: {
      tenant: "text",
      session_id: "text",
      // An erased session keeps a blank row, so that one row lock settles a race with a late write.
      erased: "integer",
      revision: "integer",
      turn: "integer",
      created_at: "text",
      day: "text",
      updated_at: "text",
      kept_until: "text",
      // When the customer asked to be contacted. How to reach them is only in the session.
      lead_at: "text",
      language: "text",
      flow_version: "text",
      status: "text",
      current_node: "text",
      handoff_reason: "text",
      // Two for urgent, plus one for needing a person.
      priority: "integer",
      flags: "text",
      inbox: "text",
      assignee: "text",
      unread: "integer",
      awaits_staff: "integer",
      resolution: "text",
      ended_at: "text",
      helped: "integer",
      active_at: "text",
      generated: "integer",
      channel: "text",
      reviews: "integer",
      review_due: "integer",
      words: "text",
      preview: "text",
      missed: "text",
      unanswered: "text",
      tallies: "text",
      // The ids of all that it was recommended, each between line breaks.
      products: "text",
    },
    key: ["tenant", "session_id"],
    // Every turn pays for each index that its row is in. A query must repeat an index's `where` to the letter.
    indexes: {
      by_place: { on: ["tenant", ...LIST_ORDER] },
      by_node: { on: ["tenant", "current_node", ...LIST_ORDER] },
      by_status: { on: ["tenant", "status", ...LIST_ORDER], where: "status <> 'active'" },
      open: { on: ["tenant", ...LIST_ORDER], where: "inbox <> 'none'" },
      by_inbox: { on: ["tenant", "inbox", ...LIST_ORDER], where: "inbox <> 'none'" },
      by_assignee: { on: ["tenant", "assignee", ...LIST_ORDER], where: "assignee is not null" },
      to_review: { on: ["tenant", "updated_at", "session_id"], where: "review_due = 1" },
      with_misses: { on: ["tenant", "created_at", "session_id"], where: "missed <> '[]'" },
      leads: { on: ["tenant", "lead_at", "session_id"], where: "lead_at is not null" },
      with_unanswered: { on: ["tenant", "created_at", "session_id"], where: "unanswered <> '[]'" },
    },
  },
  // For each term, its sessions in the order of the list: a search stops when its page is full.
  senda_terms: {
    columns: { tenant: "text", term: "integer", priority: "integer", updated_at: "text", session_id: "text" },
    key: ["tenant", "term", ...LIST_ORDER],
  },
  // The sums of the sessions' tallies, kept up by each write, so that analytics read no sessions.
  senda_totals: {
    columns: {
      tenant: "text",
      day: "text",
      generated: "integer",
      channel: "text",
      metric: "text",
      name: "text",
      value: "float8",
    },
    key: ["tenant", "day", "generated", "channel", "metric", "name"],
  },
  senda_counters: {
    columns: { key: "text", value: "integer", expires: "text" },
    key: ["key"],
  },
} as const satisfies Record<string, Layout>;

type Row<Columns> = { -readonly [Name in keyof Columns]: (Columns[Name] extends "text" ? string : number) | null };

export type Tables = { [Name in keyof typeof LAYOUT]: Row<(typeof LAYOUT)[Name]["columns"]> };
