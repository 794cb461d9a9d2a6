import { openSqlite } from "../open-sqlite.ts";
import type { Wire } from "./news.ts";

const POLL_MS = 100;
/** Far more than is written between two looks. */
const KEPT = 200;

/** For the processes of one machine: a small file that each of them watches. */
export function sqliteWire(file: string): Wire {
  let table: ReturnType<typeof openTable> | undefined;
  let timer: NodeJS.Timeout | undefined;
  const opened = () => (table ??= openTable(file));

  return {
    send: async (text) => opened().add(text),

    listen(hear, state) {
      let last: number | undefined;
      const look = () => {
        try {
          const rows = opened().after(last ?? 0);
          if (last !== undefined) for (const { text } of rows) hear(text);
          last = rows.at(-1)?.number ?? last ?? 0;
          state(true);
        } catch {
          state(false);
        }
      };
      look();
      timer = setInterval(look, POLL_MS).unref();
    },

    async close() {
      clearInterval(timer);
      table?.close();
    },
  };
}

function openTable(file: string) {
  const db = openSqlite(file, 1, "NORMAL");
  // The wait for a lock is on the thread that serves chats.
  db.exec("CREATE TABLE IF NOT EXISTS news (number INTEGER PRIMARY KEY, text TEXT); PRAGMA busy_timeout = 100");
  const insert = db.prepare("INSERT INTO news (text) VALUES (?)");
  const trim = db.prepare("DELETE FROM news WHERE number < ?");
  const select = db.prepare("SELECT number, text FROM news WHERE number > ? ORDER BY number");
  const add = db.transaction((text: string) => void trim.run([Number(insert.run([text]).lastInsertRowid) - KEPT]));
  return {
    add: (text: string) => add.immediate(text),
    after: (number: number) => select.all([number]) as { number: number; text: string }[],
    close: () => db.close(),
  };
}
