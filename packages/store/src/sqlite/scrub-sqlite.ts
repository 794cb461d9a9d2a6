import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type Database from "libsql";

const PAGES_AT_ONCE = { quick: 200, gentle: 50 };
/** After a gentle slice, the database is left to others for this many times as long as the slice took. */
const PAUSE_FACTOR = 3;
/** The length of a b-tree page's header, by its first byte. In a file under 64 GB, any other page begins with 0. */
const HEADERS: Readonly<Record<number, number>> = { 2: 12, 5: 12, 10: 8, 13: 8 };
const ZEROS = Buffer.alloc(65_536);

type Page = { pgno: number; data: Uint8Array };

/**
 * Clears deleted rows out of a database's files, a slice at a time. `secure_delete` leaves the copies that were made of
 * a row when its page was rebalanced: they lie between a page's cell pointers and its cells. VACUUM would clear those
 * too, but under one lock for as long as copying the whole file takes. `schedule` runs a slice while `db` is free.
 */
export async function scrubSqlite(
  db: Database.Database,
  schedule: <T>(slice: () => T) => Promise<T>,
  pace: "quick" | "gentle" = "quick",
): Promise<void> {
  const { count, read, write } = await schedule(() => ({
    count: db.prepare("PRAGMA page_count"),
    read: db.prepare(
      "SELECT pgno, data FROM json_each(?) AS wanted CROSS JOIN sqlite_dbpage WHERE pgno = wanted.value",
    ),
    write: db.prepare("UPDATE sqlite_dbpage SET data = ? WHERE pgno = ?"),
  }));
  const pages = (numbers: number[]) => read.all([JSON.stringify(numbers)]) as Page[];
  const clear = db.transaction((numbers: number[]) => {
    for (const { pgno, data } of pages(numbers)) {
      const page = Buffer.from(data);
      if (residueIn(page)?.fill(0)) write.run([page, pgno]);
    }
  });
  // The first page holds the schema.
  for (let from = 2, last = from; from <= last; from += PAGES_AT_ONCE[pace]) {
    const began = performance.now();
    await schedule(() => {
      last = (count.get() as { page_count: number }).page_count;
      if (last >= 2 ** 24) throw new Error("it is too large to be cleared while in use");
      const numbers = Array.from({ length: Math.min(PAGES_AT_ONCE[pace], last - from + 1) }, (_, at) => from + at);
      const dirty = pages(numbers).filter(({ data }) => residueIn(Buffer.from(data)));
      if (dirty.length > 0) clear.immediate(dirty.map(({ pgno }) => pgno));
    });
    await (pace === "gentle" ? sleep((performance.now() - began) * PAUSE_FACTOR) : setImmediate());
  }
  await schedule(() => {
    const { busy } = db.prepare("PRAGMA wal_checkpoint(TRUNCATE)").all()[0] as { busy: number };
    const message = "another process is reading it, so erased words are still in its log";
    if (busy) throw Object.assign(new Error(message), { code: "SQLITE_BUSY" });
  });
}

/** The page's unused middle, if anything is written there. See https://www.sqlite.org/fileformat.html. */
function residueIn(page: Buffer): Buffer | undefined {
  const header = HEADERS[page[0] as number];
  if (!header) return undefined;
  const gap = page.subarray(header + 2 * page.readUInt16BE(3), page.readUInt16BE(5) || page.length);
  return gap.equals(ZEROS.subarray(0, gap.length)) ? undefined : gap;
}
