import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import type { Backend } from "./backend.ts";
import { LAYOUT, type Tables } from "./layout.ts";
import { configOf, explain, openPool, STATEMENT_MS } from "./postgres.ts";
import type { SessionIndex } from "./session-index.ts";
import { sqlIndex } from "./sql-index.ts";

/** "senda" in ASCII. */
const SCHEMA_LOCK = 0x73656e6461;
const UNDEFINED_TABLE = "42P01";
/** A table is locked while it is written anew, which takes a few seconds at this size. */
const LARGEST_REWRITE = 100 * 2 ** 20;
/** The totals hold none of a customer's words, but they name the tenant and its products. */
const REWRITTEN = {
  sessions: ["senda_sessions", "senda_terms"],
  tenant: ["senda_sessions", "senda_terms", "senda_totals"],
};

/** The planner's statistics keep samples of a column, past any erasure. So text is sampled only where an index sorts by it. */
const UNSAMPLED = Object.entries(LAYOUT.senda_sessions.columns).flatMap(([column, type]) => {
  const isSorted = Object.values<{ on: readonly string[] }>(LAYOUT.senda_sessions.indexes).some(({ on }) =>
    on.includes(column),
  );
  return type === "text" && !isSorted ? column : [];
});

export function postgresIndex(url: string): SessionIndex {
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: () => guardedPool(url) }) });
  const withTimeout: Backend["withTimeout"] = (run) =>
    db.transaction().execute(async (transaction) => {
      // The server gives up first, with its own message. A process that freezes here must not keep a lock.
      await sql`select set_config('statement_timeout', ${String(STATEMENT_MS - 500)}, true),
        set_config('idle_in_transaction_session_timeout', ${String(STATEMENT_MS)}, true)`.execute(transaction);
      return run(transaction);
    });
  return sqlIndex({
    db,
    text: sql`text collate "C"`,
    items: (json) => sql`jsonb_array_elements(${json}::jsonb)`,
    tableNames: sql`select tablename as name from pg_tables where schemaname = any(current_schemas(false))`,
    schedule: (run) => run(),
    withTimeout,
    exclusively: (run) =>
      withTimeout(async (transaction) => {
        await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(transaction);
        return run(transaction);
      }),
    afterCreating: sql.raw(
      `alter table senda_sessions ${UNSAMPLED.map((column) => `alter ${column} set statistics 0`)}`,
    ),
    scrub: (erased) => rewriteTables(url, erased),
    isMissingTable: (error) => (error as { code?: string }).code === UNDEFINED_TABLE,
    explain: (error) => explain(url, error as NodeJS.ErrnoException),
  });
}

/** A plain VACUUM only marks a dead row's space as free. */
async function rewriteTables(url: string, erased: keyof typeof REWRITTEN): Promise<boolean> {
  const tables = REWRITTEN[erased];
  const { default: pg } = await import("pg");
  const client = new pg.Client({ ...configOf(url), query_timeout: 60_000 }).on("error", () => {});
  try {
    await client.connect();
    const { rows } = await client.query<{ name: string }>(
      "select name from unnest($1::text[]) as name where pg_total_relation_size(name) <= $2",
      [tables, LARGEST_REWRITE],
    );
    for (const { name } of rows) {
      const { rows: files } = await client.query("select pg_relation_filenode($1) as file", [name]);
      // Waiting for the lock, behind a backup for one, would hold up every query that came after.
      await client.query(`vacuum (full, skip_locked) ${name}`);
      const same = await client.query("select 1 where pg_relation_filenode($1) = $2", [name, files[0].file]);
      if (same.rowCount)
        throw new Error(`${name} is in use or has another owner, so erased words are still in its files`);
    }
    if (erased === "tenant") {
      // Its name and its staff's are among the planner's samples. A role that does not own the database is only warned.
      await client.query(`analyze ${tables}`);
      await client.query("vacuum (full, skip_locked) pg_statistic");
    }
    return rows.length === tables.length;
  } finally {
    client.connection.stream.destroy();
  }
}

async function guardedPool(url: string): Promise<PostgresPool> {
  const [{ default: pg }, pool] = await Promise.all([import("pg"), openPool(url)]);
  return {
    end: () => pool.end(),
    async connect() {
      const client = await pool.connect();
      let broken: Error | undefined;
      // A connection that went silent gets no rollback to wait for, and does not go back into the pool.
      async function query(text: string, parameters: unknown[]) {
        if (broken) throw broken;
        return client.query(text, parameters).catch((error) => {
          if (!(error instanceof pg.DatabaseError) || error.severity === "FATAL") broken = error;
          throw error;
        });
      }
      return { query, release: () => client.release(broken) } as unknown as PostgresPoolClient;
    },
  };
}
