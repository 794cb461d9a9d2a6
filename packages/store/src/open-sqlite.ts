import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import Database from "libsql";
import { StoreUnavailable, UnreadableDocument } from "./object-store.ts";

/** Opens or makes a database whose `user_version` is its format number. */
export function openSqlite(file: string, format: number, synchronous: "FULL" | "NORMAL"): Database.Database {
  let db: Database.Database;
  let found: number;
  try {
    if (file !== ":memory:") mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    db = new Database(file);
    db.exec("PRAGMA busy_timeout = 5000");
    switchToWriteAheadLog(db);
    // With secure_delete, an erased conversation does not linger in free pages.
    db.exec(`PRAGMA synchronous = ${synchronous}; PRAGMA secure_delete = ON`);
    found = (db.prepare("PRAGMA user_version").get() as { user_version: number }).user_version;
  } catch (cause) {
    throw new StoreUnavailable(`Cannot open ${file}: ${(cause as Error).message}`, { cause });
  }
  if (found > format) throw new UnreadableDocument(`${file} has format ${found}, from a later release. Upgrade Senda.`);
  if (found === 0) db.exec(`PRAGMA user_version = ${format}`);
  return db;
}

/** Switching the journal ignores busy_timeout, and two servers may start on a new file at once. */
function switchToWriteAheadLog(db: Database.Database): void {
  for (let attempt = 1; ; attempt++) {
    try {
      db.exec("PRAGMA journal_mode = WAL");
      return;
    } catch (error) {
      if (attempt === 50 || !String((error as { code?: string }).code).startsWith("SQLITE_BUSY")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    }
  }
}
