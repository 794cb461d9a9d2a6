import { sql } from "kysely";
import { z } from "zod";
import type { Database } from "./backend.ts";
import { decodeCursor, encodeCursor } from "./cursor.ts";
import type { LeadIds, LeadsQuery } from "./session-index.ts";
import { storable } from "./storable.ts";

const Cursor = z.tuple([z.iso.datetime(), z.string().transform(storable)]);
type Cursor = z.infer<typeof Cursor>;

export const parseLeadCursor = (cursor: string) => decodeCursor(Cursor, cursor);

export async function listLeads(db: Database, query: LeadsQuery, after: Cursor | undefined): Promise<LeadIds> {
  const { since, until, limit } = query;
  const resumed = after ? sql`and (lead_at, session_id) < (${after[0]}, ${after[1]})` : sql``;
  const { rows } = await sql<{ lead_at: string; session_id: string }>`select lead_at, session_id from senda_sessions
    where tenant = ${storable(query.tenant)} and lead_at is not null and lead_at >= ${since} and lead_at < ${until}
    ${resumed} order by lead_at desc, session_id desc limit ${limit + 1}`.execute(db);
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    ids: rows.slice(0, limit).map(({ session_id }) => session_id),
    next_cursor: last ? encodeCursor([last.lead_at, last.session_id]) : null,
  };
}
