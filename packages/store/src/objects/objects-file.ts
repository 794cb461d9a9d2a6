import { statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { openSqlite } from "../sqlite/open-sqlite.ts";
import { scrubSqlite } from "../sqlite/scrub-sqlite.ts";
import { whenUnlocked } from "../sqlite/when-unlocked.ts";
import { OBJECT_TABLES, objectRows } from "./object-rows.ts";
import { type Amendment, StoreUnavailable } from "./object-store.ts";

const LOCK_WAIT_MS = 5_000;
const LEAST_FREE = 2 ** 20;
const PROBE = "probes/ready";

interface Write {
  readonly run: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
}

export type ObjectsFile = ReturnType<typeof objectsFile>;

/** The SQLite file behind the embedded object store. All that its methods take and give can cross to another thread. */
export function objectsFile(file: string) {
  const db = openSqlite(file, 1, "FULL", OBJECT_TABLES);
  const rows = objectRows(db);
  const queue: Write[] = [];
  let open = true;
  let failing = false;

  /** Writes that wait together share one commit, and so one sync to disk. */
  function commit() {
    db.exec("BEGIN IMMEDIATE");
    try {
      const results = queue.map(({ run }) => run());
      db.exec("COMMIT");
      for (const [index, { resolve }] of queue.splice(0).entries()) resolve(results[index] as never);
    } finally {
      if (db.inTransaction) db.exec("ROLLBACK");
    }
  }

  async function commitWhenUnlocked() {
    try {
      await whenUnlocked(LOCK_WAIT_MS, () => queue.length > 0 && commit());
    } catch (cause) {
      failing = true;
      for (const { reject } of queue.splice(0)) reject(unavailable(cause));
    }
  }

  function write<T>(run: () => T): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (!open) reject(unavailable(new Error("it is closed")));
      else if (queue.push({ run, resolve, reject }) === 1) setImmediate(commitWhenUnlocked);
    });
  }

  function read<T>(run: () => T): Promise<T> {
    return whenUnlocked(LOCK_WAIT_MS, () => {
      if (!open) throw new Error("it is closed");
      return run();
    }).catch((cause) => Promise.reject(unavailable(cause)));
  }

  return {
    get: (key: string): Promise<{ body: Uint8Array; etag: string } | null> => read(() => rows.get(key)),

    etag: (key: string) => read(() => rows.etag(key)),

    keys: (prefix: string, after: string, most: number) => read(() => rows.keys(prefix, after, most)),

    put: (key: string, body: Uint8Array, expected?: string | null) =>
      write(() => rows.put(key, asBuffer(body), expected)),

    amend: (key: string, amendment: Amendment, expected: string) => write(() => rows.amend(key, amendment, expected)),

    delete: (key: string) => write(() => rows.delete(key)),

    scrub: (pace?: "gentle") => scrubSqlite(db, read, pace),

    async check() {
      await read(() => rows.get(PROBE));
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
      open = false;
      await commitWhenUnlocked();
      db.close();
    },
  };
}

/** A Buffer that has crossed between threads arrives as plain bytes. */
export const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

function unavailable(cause: unknown): StoreUnavailable {
  return new StoreUnavailable(`The embedded store failed: ${(cause as Error).message}`, { cause });
}
