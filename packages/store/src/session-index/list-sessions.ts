import { type RawBuilder, sql } from "kysely";
import { z } from "zod";
import type { SessionItem, SessionList } from "#protocol";
import type { Database } from "./backend.ts";
import { decodeCursor, encodeCursor } from "./cursor.ts";
import { filtersOf } from "./list-filters.ts";
import { goingSince, standingAt } from "./moment.ts";
import { idIn } from "./reference.ts";
import { narrowestTerm, parseSearch } from "./search-terms.ts";
import type { ListQuery, Moment } from "./session-index.ts";
import { attentionAt, PRIORITIES } from "./session-rows.ts";
import { storable } from "./storable.ts";

const Cursor = z.tuple([z.int().min(0).max(3), z.iso.datetime(), z.string().transform(storable)]);
type Cursor = z.infer<typeof Cursor>;

type Flag = "generated" | "awaits_staff" | "helped";
type Row = Omit<SessionItem, "needs_human" | "urgent" | "flags" | Flag> &
  Record<Flag | "priority", number> & { flags: string; active_at: string };
type Condition = RawBuilder<unknown>;

const COLUMNS = sql.raw(`s.session_id, s.status, s.priority, s.flags, s.preview, s.generated, s.current_node,
  s.handoff_reason, s.language, s.flow_version, s.turn, s.created_at, s.updated_at, s.inbox, s.assignee, s.unread,
  s.channel, s.awaits_staff, s.resolution, s.ended_at, s.helped, s.active_at`);

/** Less of an id than this would match by chance. */
const SHORTEST_ID_PART = 6;
/** A term with this many sessions is common, and counting on would tell little. */
const COMMON = 200;

export const parseCursor = (cursor: string) => decodeCursor(Cursor, cursor);

/** One page. Each query walks an index in the list's own order, and ends when the page is full. */
export async function listSessions(db: Database, query: ListQuery, after: Cursor | undefined): Promise<SessionList> {
  const tenant = storable(query.tenant);
  const q = storable(query.q ?? "").trim();
  const wanted = query.limit + 1;
  const moment = { ...query, goingSince: query.goingSince ?? goingSince(new Date()) };
  const filters = filtersOf(query, moment);
  const parts = parseSearch(q, query.key);
  const like = (spelling: string) => sql`s.words like ${`%${spelling.replace(/[%_!]/g, "!$&")}%`} escape '!'`;
  const matches = parts.map((spellings) => sql`(${sql.join(spellings.map(like), sql` or `)})`);
  const termsByPart = parts
    .map((spellings) => spellings.map(narrowestTerm))
    .filter((terms) => !terms.includes(undefined));
  const terms = (await rarest(db, tenant, termsByPart as number[][])) ?? [undefined];
  const byId = q ? await withId(db, tenant, idIn(q) ?? q, filters) : [];

  const rows: Row[] = [];
  for (const priority of PRIORITIES) {
    if (rows.length >= wanted) break;
    if (after && priority > after[0]) continue;
    if (query.needs_human !== undefined && query.needs_human !== attentionAt(priority).needs_human) continue;
    const resumes = after?.[0] === priority;
    const found: Row[] = [];
    for (const term of terms) {
      // A cross join keeps SQLite from starting at the sessions.
      const from = term === undefined ? sql`senda_sessions s` : sql`senda_terms t cross join senda_sessions s`;
      const lead = sql.raw(term === undefined ? "s" : "t");
      const conditions = [
        sql`${lead}.tenant = ${tenant} and ${lead}.priority = ${priority}`,
        ...(resumes ? [sql`(${lead}.updated_at, ${lead}.session_id) < (${after[1]}, ${after[2]})`] : []),
        ...(term === undefined ? [] : [sql`t.term = ${term} and s.tenant = t.tenant and s.session_id = t.session_id`]),
        ...filters,
        ...matches,
      ];
      const page = await sql<Row>`select ${COLUMNS} from ${from} where ${all(conditions)}
        order by ${lead}.updated_at desc, ${lead}.session_id desc limit ${wanted - rows.length}`.execute(db);
      found.push(...page.rows);
    }
    const also = byId.filter((row) => row.priority === priority && (!resumes || orderOf(row) < after[1] + after[2]));
    const merged = new Map([...found, ...also].map((row) => [row.session_id, row]));
    rows.push(...[...merged.values()].sort((a, b) => (orderOf(a) < orderOf(b) ? 1 : -1)));
  }

  const last = rows.length >= wanted ? rows[query.limit - 1] : undefined;
  return {
    items: rows.slice(0, query.limit).map((row) => itemOf(row, moment)),
    next_cursor: last ? encodeCursor([last.priority, last.updated_at, last.session_id]) : null,
  };
}

const all = (conditions: Condition[]) => sql.join(conditions, sql` and `);

const orderOf = (row: Row) => row.updated_at + row.session_id;

/** Of each part's terms, those that the fewest sessions are filed under. */
async function rarest(db: Database, tenant: string, termsByPart: number[][]): Promise<number[] | undefined> {
  if (termsByPart.length < 2) return termsByPart[0];
  let best = { terms: termsByPart[0], size: COMMON };
  for (const terms of termsByPart.slice(0, 5)) {
    const filed = sql`select 1 from senda_terms where tenant = ${tenant} and term in (${sql.join(terms)})`;
    const { rows } = await sql<{ size: number }>`select cast(count(*) as integer) as size
      from (${filed} limit ${best.size}) as few`.execute(db);
    const size = rows[0]?.size ?? 0;
    if (size < best.size) best = { terms, size };
  }
  return best.terms;
}

/** The sessions whose id is `q` or starts with it. Ids have no terms, which would cost every turn a write. */
async function withId(db: Database, tenant: string, q: string, filters: Condition[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const id of new Set([q, q.toLowerCase()])) {
    const end = id.length < SHORTEST_ID_PART ? id : `${id}\u{10FFFF}`;
    // The limit keeps the filters, and their indexes, out of the inner query.
    const found = await sql<Row>`select ${COLUMNS} from (select * from senda_sessions
        where tenant = ${tenant} and session_id between ${id} and ${end} order by session_id limit 1000) as s
      where ${all([sql`s.erased = 0`, ...filters])}`.execute(db);
    rows.push(...found.rows);
  }
  return rows;
}

function itemOf({ priority, ...row }: Row, moment: Moment): SessionItem {
  const flags = { generated: row.generated === 1, awaits_staff: row.awaits_staff === 1, helped: row.helped === 1 };
  return standingAt({ ...row, ...attentionAt(priority), ...flags, flags: JSON.parse(row.flags) }, moment);
}
