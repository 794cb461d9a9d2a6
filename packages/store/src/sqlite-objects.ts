import { randomUUID } from "node:crypto";
import { type ObjectStore, type StoredObject, StoreUnavailable } from "./object-store.ts";
import { openSqlite } from "./open-sqlite.ts";

const PAGE = 500;

interface Write {
  readonly run: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

/** The embedded object store: one SQLite file, which several processes may share. */
export function sqliteObjects(file: string): ObjectStore {
  const db = openSqlite(file, 1, "FULL");
  db.exec("CREATE TABLE IF NOT EXISTS objects (key TEXT PRIMARY KEY, etag TEXT NOT NULL, body BLOB NOT NULL)");
  const select = db.prepare("SELECT etag, body FROM objects WHERE key = ?");
  const upsert = db.prepare(
    "INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET etag = excluded.etag, body = excluded.body",
  );
  const insert = db.prepare("INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT DO NOTHING");
  const update = db.prepare("UPDATE objects SET etag = ?, body = ? WHERE key = ? AND etag = ?");
  const remove = db.prepare("DELETE FROM objects WHERE key = ?");
  const page = db.prepare(`SELECT key FROM objects WHERE key > ? AND key >= ? AND key < ? ORDER BY key LIMIT ${PAGE}`);
  let queue: Write[] = [];
  let open = true;

  /** Writes that arrive together share one commit, and so one sync to disk. */
  function commit(): void {
    const batch = queue;
    queue = [];
    if (batch.length === 0) return;
    try {
      db.exec("BEGIN IMMEDIATE");
      const results = batch.map(({ run }) => run());
      db.exec("COMMIT");
      for (const [index, { resolve }] of batch.entries()) resolve(results[index] as never);
    } catch (cause) {
      if (db.inTransaction) db.exec("ROLLBACK");
      for (const { reject } of batch) reject(unavailable(cause));
    }
  }

  function write<T>(run: () => T): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (!open) reject(unavailable(new Error("it is closed")));
      else if (queue.push({ run, resolve, reject }) === 1) setImmediate(commit);
    });
  }

  function read<T>(run: () => unknown): T {
    try {
      if (!open) throw new Error("it is closed");
      return run() as T;
    } catch (cause) {
      throw unavailable(cause);
    }
  }

  return {
    async get(key) {
      const row = read<StoredObject | undefined>(() => select.get([key]));
      return row ? { etag: row.etag, body: Buffer.isBuffer(row.body) ? row.body : Buffer.from(row.body) } : null;
    },

    put: (key, body, expected) =>
      write(() => {
        const etag = randomUUID();
        const { changes } =
          typeof expected === "string"
            ? update.run([etag, body, key, expected])
            : (expected === null ? insert : upsert).run([key, etag, body]);
        return changes > 0 ? etag : null;
      }),

    delete: (key) => write(() => void remove.run([key])),

    async *list(prefix) {
      for (let after = ""; ; ) {
        const rows = read<{ key: string }[]>(() => page.all([after, prefix, `${prefix}\u{10FFFF}`]));
        for (const { key } of rows) yield key;
        if (rows.length < PAGE) return;
        after = rows.at(-1)?.key ?? after;
      }
    },

    commitsTogether: true,

    scrub: async () => read(() => db.exec("PRAGMA wal_checkpoint(TRUNCATE)")),

    async close() {
      if (!open) return;
      commit();
      open = false;
      db.close();
    },
  };
}

function unavailable(cause: unknown): StoreUnavailable {
  return new StoreUnavailable(`The embedded store failed: ${(cause as Error).message}`, { cause });
}
