import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import type { Backend, Database } from "./backend.ts";

/** Raise it with any change to LAYOUT. Nothing is migrated: the tables are made anew and filled from the store. */
const FORMAT = 1;

interface Layout {
  readonly columns: Readonly<Record<string, "text" | "integer">>;
  readonly key: readonly string[];
  readonly indexes?: Readonly<Record<string, readonly string[]>>;
}

/** The names have a prefix because these tables get dropped, and the database may hold somebody else's. */
export const LAYOUT = {
  senda_state: {
    columns: { generation: "text", format: "integer", built: "integer" },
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
      updated_at: "text",
      language: "text",
      flow_version: "text",
      status: "text",
      current_node: "text",
      handoff_reason: "text",
      needs_human: "integer",
      urgent: "integer",
    },
    key: ["tenant", "session_id"],
    indexes: { by_update: ["tenant", "updated_at", "session_id"] },
  },
  senda_counters: {
    columns: { key: "text", value: "integer", expires: "text" },
    key: ["key"],
  },
} as const satisfies Record<string, Layout>;

type Row<Columns> = { -readonly [Name in keyof Columns]: (Columns[Name] extends "text" ? string : number) | null };

export type Tables = { [Name in keyof typeof LAYOUT]: Row<(typeof LAYOUT)[Name]["columns"]> };

type State = { generation: string; built: boolean };

/** The state of the tables, which are made anew unless all are there in this format. */
export async function ensureSchema(backend: Backend): Promise<State> {
  return (
    (await readState(backend, backend.db)) ??
    // Another process may have made them while this one waited for the lock.
    backend.exclusively(async (db) => (await readState(backend, db)) ?? createTables(backend, db))
  );
}

export async function startGeneration(db: Database): Promise<State> {
  const generation = randomUUID();
  await db.deleteFrom("senda_state").execute();
  await db.insertInto("senda_state").values({ generation, format: FORMAT, built: 0 }).execute();
  return { generation, built: false };
}

async function readState(backend: Backend, db: Database): Promise<State | null> {
  const present = new Set((await backend.tableNames.execute(db)).rows.map(({ name }) => name));
  if (!Object.keys(LAYOUT).every((name) => present.has(name))) return null;
  const row = await db.selectFrom("senda_state").select(["generation", "format", "built"]).executeTakeFirst();
  return row?.generation && row.format === FORMAT ? { generation: row.generation, built: row.built === 1 } : null;
}

async function createTables(backend: Backend, db: Database): Promise<State> {
  for (const [name, { columns, key, indexes = {} }] of Object.entries<Layout>(LAYOUT)) {
    await db.schema.dropTable(name).ifExists().execute();
    let table = db.schema.createTable<string>(name).addPrimaryKeyConstraint(`${name}_key`, key as never[]);
    for (const [column, type] of Object.entries(columns))
      table = table.addColumn(column, type === "text" ? backend.text : sql`integer`);
    await table.execute();
    for (const [suffix, indexed] of Object.entries(indexes))
      await db.schema
        .createIndex(`${name}_${suffix}`)
        .on(name)
        .columns([...indexed])
        .execute();
  }
  return startGeneration(db);
}
