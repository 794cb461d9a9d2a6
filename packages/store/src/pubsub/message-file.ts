import { openSqlite } from "../sqlite/open-sqlite.ts";
import { scrubSqlite } from "../sqlite/scrub-sqlite.ts";
import { whenUnlocked } from "../sqlite/when-unlocked.ts";

/** Far more than is written between two polls. */
const KEPT_ROWS = 200;
const LOCK_WAIT_MS = 100;
const SCRUB_WAIT_MS = 5_000;

export type MessageFile = ReturnType<typeof messageFile>;

/** The latest messages, numbered. The file is opened on first use, and again after that has failed. */
export function messageFile(file: string) {
  let table: ReturnType<typeof openTable> | undefined;
  const opened = () => (table ??= openTable(file));
  return {
    add: (text: string) => whenUnlocked(LOCK_WAIT_MS, () => opened().add(text)),
    after: (number: number) => whenUnlocked(LOCK_WAIT_MS, () => opened().after(number)),
    async forget(tenant: string) {
      await whenUnlocked(SCRUB_WAIT_MS, () => opened().forget(tenant));
      await scrubSqlite(opened().db, (slice) => whenUnlocked(SCRUB_WAIT_MS, slice));
    },
    close: async () => void table?.close(),
  };
}

function openTable(file: string) {
  const db = openSqlite(file, 1, "NORMAL", "CREATE TABLE IF NOT EXISTS news (number INTEGER PRIMARY KEY, text TEXT)");
  const insert = db.prepare("INSERT INTO news (text) VALUES (?)");
  const trim = db.prepare("DELETE FROM news WHERE number < ?");
  const select = db.prepare("SELECT number, text FROM news WHERE number > ? ORDER BY number");
  const add = db.transaction((text: string) => void trim.run([Number(insert.run([text]).lastInsertRowid) - KEPT_ROWS]));
  // A row is blanked and not deleted, so that its number is never given again.
  const blank = db.prepare("UPDATE news SET text = '' WHERE number = ?");
  const forget = db.transaction((tenant: string) => {
    for (const { number, text } of select.all([0]) as { number: number; text: string }[])
      if (text.split(/[ ./]/).includes(tenant)) blank.run([number]);
  });
  return {
    db,
    forget: (tenant: string) => forget.immediate(tenant),
    add: (text: string) => add.immediate(text),
    after: (number: number) => select.all([number]) as { number: number; text: string }[],
    close: () => db.close(),
  };
}
