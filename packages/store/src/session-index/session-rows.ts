import type { Tables } from "./layout.ts";
import { foldForSearch } from "./search-terms.ts";
import type { IndexedSession, SessionKey } from "./session-index.ts";
import { storable } from "./storable.ts";

export type SessionRow = Tables["senda_sessions"];

/** In the order of the session list. */
export const PRIORITIES = [3, 2, 1, 0];

/** The lowest priority of an emergency. */
export const URGENT = 2;

export const attentionAt = (priority: number) => ({ needs_human: priority % 2 === 1, urgent: priority >= URGENT });

export function toRow(session: IndexedSession): SessionRow {
  return {
    ...session,
    tenant: storable(session.tenant),
    session_id: storable(session.session_id),
    erased: 0,
    kept_until: session.kept_until ?? null,
    lead_at: session.lead_at ?? null,
    language: storable(session.language),
    current_node: storable(session.current_node),
    handoff_reason: session.handoff_reason && storable(session.handoff_reason),
    priority: URGENT * Number(session.urgent) + Number(session.needs_human),
    flags: JSON.stringify(session.flags),
    assignee: session.assignee && storable(session.assignee),
    awaits_staff: Number(session.awaits_staff),
    ended_at: storable(session.ended_at),
    helped: Number(session.helped),
    generated: Number(session.generated),
    products: storable(["", ...Object.keys(session.tallies.product ?? {}), ""].join("\n")),
    review_due: Number(session.review_due),
    words: session.words && foldForSearch(session.words),
    preview: storable(session.preview),
    missed: JSON.stringify(session.missed),
    unanswered: JSON.stringify(session.unanswered),
    tallies: JSON.stringify(session.tallies),
  };
}

export const blankRow = ({ tenant, session_id }: SessionKey) =>
  ({ tenant: storable(tenant), session_id: storable(session_id), erased: 1 }) as SessionRow;

export function fromRow({ erased: _, products: __, priority, ...row }: SessionRow): IndexedSession {
  return {
    ...row,
    ...attentionAt(priority as number),
    kept_until: row.kept_until ?? undefined,
    lead_at: row.lead_at ?? undefined,
    flags: JSON.parse(row.flags as string),
    awaits_staff: row.awaits_staff === 1,
    helped: row.helped === 1,
    generated: row.generated === 1,
    review_due: row.review_due === 1,
    missed: JSON.parse(row.missed as string),
    unanswered: JSON.parse(row.unanswered as string),
    tallies: JSON.parse(row.tallies as string),
  } as IndexedSession;
}
