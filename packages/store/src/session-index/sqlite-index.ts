import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement, sql } from "kysely";
import PQueue from "p-queue";
import { openSqlite } from "../sqlite/open-sqlite.ts";
import { scrubSqlite } from "../sqlite/scrub-sqlite.ts";
import { whenUnlocked } from "../sqlite/when-unlocked.ts";
import type { Tables } from "./layout.ts";
import type { SessionIndex } from "./session-index.ts";
import { sqlIndex } from "./sql-index.ts";

type Connection = ReturnType<typeof openSqlite>;

/** Short, since a failed write is tried again later, and a rate limit's count is of no use when it is late. */
const LOCK_WAIT_MS = 1_000;

/** The embedded index: one SQLite file, which several processes may share. */
export function sqliteIndex(file: string): SessionIndex {
  // There is one connection, so one call at a time. One that finds the file locked lets the others pass.
  const queue = new PQueue({ concurrency: 1 });
  const schedule = <T>(run: () => Promise<T>) => whenUnlocked(LOCK_WAIT_MS, () => queue.add(run));
  let connection: Connection;
  const database = async () => {
    // The format of the tables is a row in them, so that of the file never changes.
    connection = openSqlite(file, 1, "NORMAL");
    return forKysely(connection);
  };
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database }) });
  return sqlIndex({
    db,
    text: sql`text`,
    items: (json) => sql`json_each(${json})`,
    tableNames: sql`select name from sqlite_schema where type = 'table'`,
    schedule,
    withTimeout: (run) => run(db),
    async exclusively(run) {
      await sql`begin immediate`.execute(db);
      try {
        const result = await run(db);
        await sql`commit`.execute(db);
        return result;
      } catch (error) {
        // After some errors SQLite has rolled back already.
        await sql`rollback`.execute(db).catch(() => {});
        throw error;
      }
    },
    keyOnly: sql`without rowid`,
    async scrub(erased) {
      await scrubSqlite(connection, (slice) => schedule(async () => slice()), erased === "tenant" ? "gentle" : "quick");
      return true;
    },
    isMissingTable: (error) => (error as Error).message.includes("no such table"),
    explain: (error) => `The index ${file} failed: ${(error as Error).message}`,
  });
}

/** libsql in the shape that kysely expects, with each statement prepared once. */
function forKysely(db: Connection): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  return {
    close: () => void db.close(),
    prepare(text) {
      const statement = statements.get(text) ?? adapt(db, text);
      statements.set(text, statement);
      return statement;
    },
  };
}

/**
 * A prepared statement that finds the file locked is left running by libsql, and from then on nothing commits.
 * So locks are only ever taken through `exec`.
 */
function adapt(db: Connection, text: string): SqliteStatement {
  if (/^(begin|commit|rollback)\b/.test(text)) {
    const run = () => {
      db.exec(text);
      return { changes: 0, lastInsertRowid: 0 };
    };
    return { reader: false, run, all: () => [], iterate: () => [].values() };
  }
  const prepared = db.prepare(text);
  const reads = /^(select|pragma)\b/.test(text);
  const locked = <T>(run: () => T): T => (reads || db.inTransaction ? run() : db.transaction(run).immediate());
  return {
    reader: reads || prepared.columns().length > 0,
    all: (parameters) => locked(() => prepared.all(parameters)),
    run: (parameters) => locked(() => prepared.run(parameters)),
    iterate: (parameters) => prepared.iterate(parameters),
  };
}
