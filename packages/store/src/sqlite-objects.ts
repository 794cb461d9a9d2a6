import { statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { objectRows } from "./object-rows.ts";
import { type ObjectStore, StoreUnavailable } from "./object-store.ts";
import { openSqlite } from "./open-sqlite.ts";
import { scrubSqlite } from "./scrub-sqlite.ts";

const PAGE = 500;
const LEAST_FREE = 2 ** 20;
const PROBE = "probes/ready";

interface Write {
  readonly run: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

/** The embedded object store: one SQLite file, which several processes may share. */
export function sqliteObjects(file: string): ObjectStore {
  const db = openSqlite(file, 1, "FULL");
  const rows = objectRows(db);
  const page = db.prepare(`SELECT key FROM objects WHERE key > ? AND key >= ? AND key < ? ORDER BY key LIMIT ${PAGE}`);
  let queue: Write[] = [];
  let open = true;
  let failing = false;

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
      failing = true;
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
    get: async (key) => read(() => rows.get(key)),

    put: (key, body, expected) => write(() => rows.put(key, body, expected)),

    delete: (key) => write(() => rows.delete(key)),

    async *list(prefix) {
      for (let after = ""; ; ) {
        const keys = read<{ key: string }[]>(() => page.all([after, prefix, `${prefix}\u{10FFFF}`]));
        for (const { key } of keys) yield key;
        if (keys.length < PAGE) return;
        after = keys.at(-1)?.key ?? after;
      }
    },

    commitsTogether: true,

    scrub: () => scrubSqlite(db, async (slice) => read(slice)),

    async check() {
      read(() => rows.get(PROBE));
      const disk = file === ":memory:" ? undefined : await statfs(dirname(file));
      if (disk && disk.bavail * disk.bsize < LEAST_FREE) throw unavailable(new Error("its disk is full"));
      if (!failing) return;
      // A full disk may still take a small write, so one that succeeds proves nothing.
      await write(() => rows.put(PROBE, Buffer.alloc(LEAST_FREE)));
      await write(() => rows.delete(PROBE));
      failing = false;
    },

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
