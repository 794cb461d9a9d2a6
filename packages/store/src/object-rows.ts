import { randomUUID } from "node:crypto";
import type Database from "libsql";
import { LRUCache } from "lru-cache";
import type { StoredObject } from "./object-store.ts";

const PART = 32 * 1024;

interface Row {
  readonly etag: string;
  readonly body: Buffer;
  readonly parts: number;
}

/**
 * Objects as rows. A large one is kept as its first line and then in parts of a fixed size. A session changes only in
 * that line and at its end, so a late turn rewrites one part and not the whole conversation.
 * `put` and `delete` run inside the caller's transaction.
 */
export function objectRows(db: Database.Database) {
  db.exec(`
    CREATE TABLE IF NOT EXISTS objects (key TEXT PRIMARY KEY, etag TEXT NOT NULL, body BLOB NOT NULL, parts INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS parts (key TEXT NOT NULL, number INTEGER NOT NULL, body BLOB NOT NULL, PRIMARY KEY (key, number));
    CREATE TRIGGER IF NOT EXISTS shrunk AFTER UPDATE ON objects WHEN new.parts < old.parts
      BEGIN DELETE FROM parts WHERE key = old.key AND number >= new.parts; END;
    CREATE TRIGGER IF NOT EXISTS deleted AFTER DELETE ON objects WHEN old.parts > 0
      BEGIN DELETE FROM parts WHERE key = old.key; END`);
  const select = db.prepare("SELECT etag, body, parts FROM objects WHERE key = ?");
  const upsert = db.prepare(
    "INSERT INTO objects VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET etag = excluded.etag, body = excluded.body, parts = excluded.parts",
  );
  const insert = db.prepare("INSERT INTO objects VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING");
  const update = db.prepare("UPDATE objects SET etag = ?, body = ?, parts = ? WHERE key = ? AND etag = ?");
  const remove = db.prepare("DELETE FROM objects WHERE key = ?");
  const selectParts = db.prepare("SELECT body FROM parts WHERE key = ? ORDER BY number");
  const putPart = db.prepare("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)");
  /** Large objects as last seen. One is used only while the row still has its etag. */
  const recent = new LRUCache<string, StoredObject>({
    maxSize: 16 * 1024 * 1024,
    sizeCalculation: ({ body }) => body.length,
  });

  const bytes = ({ body }: Pick<Row, "body">) => (Buffer.isBuffer(body) ? body : Buffer.from(body));

  /** In one transaction, since another process may be writing. */
  const whole = db.transaction((key: string): StoredObject | null => {
    const row = select.get([key]) as Row | undefined;
    return row ? { etag: row.etag, body: Buffer.concat([row, ...(selectParts.all([key]) as Row[])].map(bytes)) } : null;
  });

  return {
    get(key: string): StoredObject | null {
      const row = select.get([key]) as Row | undefined;
      if (!row?.parts) return row ? { etag: row.etag, body: bytes(row) } : null;
      const held = recent.get(key);
      if (held?.etag === row.etag) return held;
      const object = whole(key);
      if (object?.body.length) recent.set(key, object);
      return object;
    },

    put(key: string, body: Buffer, expected?: string | null): string | null {
      const etag = randomUUID();
      const [first, ...parts] = split(body);
      const { changes } =
        typeof expected === "string"
          ? update.run([etag, first, parts.length, key, expected])
          : (expected === null ? insert : upsert).run([key, etag, first, parts.length]);
      if (changes === 0) return null;
      const held = recent.get(key);
      const stored = held && held.etag === expected ? split(held.body).slice(1) : [];
      for (const [number, part] of parts.entries()) if (!stored[number]?.equals(part)) putPart.run([key, number, part]);
      if (parts.length > 0) recent.set(key, { etag, body });
      else recent.delete(key);
      return etag;
    },

    delete(key: string): void {
      remove.run([key]);
      recent.delete(key);
    },
  };
}

function split(body: Buffer): Buffer[] {
  const line = body.length > PART ? body.indexOf("\n") + 1 : 0;
  if (line === 0) return [body];
  const pieces = [body.subarray(0, line)];
  for (let at = line; at < body.length; at += PART) pieces.push(body.subarray(at, at + PART));
  return pieces;
}
