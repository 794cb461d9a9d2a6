import { sql } from "kysely";
import type { IndexedSession, SessionKey } from "../session-index.ts";
import type { Backend } from "./backend.ts";
import { LAYOUT, type Tables } from "./schema.ts";
import { storable } from "./storable.ts";

const { columns, key } = LAYOUT.senda_sessions;
const NAMES = Object.keys(columns) as (keyof typeof columns)[];

type Change = SessionKey & Partial<IndexedSession> & { readonly erased?: true };

const INSERT = sql.raw(`insert into senda_sessions (${NAMES.join(", ")})
  select ${NAMES.map((name, at) => `cast(value ->> ${at} as ${columns[name]})`).join(", ")}`);

// SQLite needs the `where` to tell this `on` from a join's.
const ON_CONFLICT = sql.raw(`where true on conflict (${key.join(", ")}) do update
  set ${NAMES.slice(key.length).map((name) => `${name} = excluded.${name}`)}
  where senda_sessions.erased = 0 and (excluded.erased = 1 or excluded.revision >= senda_sessions.revision)`);

/** The batch travels as one JSON value, so that any size is one statement, compiled once. */
export async function writeSessions(backend: Backend, changes: readonly Change[]): Promise<void> {
  // PostgreSQL refuses to touch a row twice in a statement, and deadlocks unless all writers lock in one order.
  const latest = new Map<string, Change>();
  for (const change of changes) {
    const id = `${storable(change.tenant)}\0${storable(change.session_id)}`;
    if ((change.revision ?? 0) >= (latest.get(id)?.revision ?? 0)) latest.set(id, change);
  }
  const rows = [...latest.keys()].sort().map((id) => cells(latest.get(id) as Change));
  await sql`${INSERT} from ${backend.items(JSON.stringify(rows))} ${ON_CONFLICT}`.execute(backend.db);
}

function cells(change: Change): unknown[] {
  return NAMES.map((name) => {
    const value = change[name];
    if (columns[name] === "integer") return Number(value ?? 0);
    return typeof value === "string" ? storable(value) : null;
  });
}

export function fromRow({ erased: _, ...row }: Tables["senda_sessions"]): IndexedSession {
  return { ...row, needs_human: row.needs_human === 1, urgent: row.urgent === 1 } as IndexedSession;
}
