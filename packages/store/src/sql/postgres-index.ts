import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import type { SessionIndex } from "../session-index.ts";
import type { Tables } from "./layout.ts";
import { sqlIndex } from "./sql-index.ts";

const CONNECT_MS = 3_000;
const STATEMENT_MS = 4_000;
/** "senda" in ASCII. */
const SCHEMA_LOCK = 0x73656e6461;
const UNDEFINED_TABLE = "42P01";
const URL_ADVICE =
  "Write its URL as postgres://user:password@host/database, with / ? # @ in a password percent-encoded.";

/** The index that several machines share. */
export function postgresIndex(url: string): SessionIndex {
  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: () => openPool(url) }) });
  return sqlIndex({
    db,
    text: sql`text collate "C"`,
    items: (json) => sql`jsonb_array_elements(${json}::jsonb)`,
    tableNames: sql`select tablename as name from pg_tables where schemaname = any(current_schemas(false))`,
    schedule: (run) => run(),
    exclusively: (run) =>
      db.transaction().execute(async (transaction) => {
        // A process that freezes here must not keep the lock from the others.
        await sql`set local idle_in_transaction_session_timeout = ${sql.lit(STATEMENT_MS)}`.execute(transaction);
        await sql`select pg_advisory_xact_lock(${SCHEMA_LOCK})`.execute(transaction);
        return run(transaction);
      }),
    isMissingTable: (error) => (error as { code?: string }).code === UNDEFINED_TABLE,
    explain: (error) => explain(url, error as NodeJS.ErrnoException),
  });
}

async function openPool(url: string): Promise<PostgresPool> {
  // pg reads anything else as a path on a host named "base".
  if (!/^postgres(ql)?:\/\//i.test(url)) throw new Error("its URL must start with postgres://");
  const { default: pg } = await import("pg");
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: "senda",
    connectionTimeoutMillis: CONNECT_MS,
    // The server gives up first, with its own message, unless it is out of reach.
    statement_timeout: STATEMENT_MS - 500,
    query_timeout: STATEMENT_MS,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  // A dropped connection fails its query, if it has one. Unheard, the event would also end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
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

function explain(url: string, { message, code }: NodeJS.ErrnoException): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  // With a bare / ? or # in the password, part of it is read as the host or the database, which errors quote.
  const misread = parsed && `${parsed.pathname}${parsed.search}${parsed.hash}`.includes("@");
  if (code === "ERR_INVALID_URL" || misread) return `PostgreSQL failed (${code ?? "no answer"}). ${URL_ADVICE}`;
  // A refusal from each address of a host has a code but no message.
  return `PostgreSQL${parsed?.host ? ` at ${parsed.host}` : ""} failed: ${message || code}`;
}
