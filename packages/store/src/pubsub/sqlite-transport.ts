import { type MessageFile, messageFile } from "./message-file.ts";
import type { Transport } from "./pubsub.ts";

const POLL_MS = 100;

/** For the processes of one machine: a small file that each of them watches. */
export const sqliteTransport = (file: string): Transport => transportOver(messageFile(file));

export function transportOver(file: MessageFile): Transport {
  let timer: NodeJS.Timeout | undefined;
  let isClosed = false;

  return {
    send: file.add,
    forget: file.forget,

    listen(onMessage, onState) {
      let last: number | undefined;
      async function poll() {
        try {
          const rows = await file.after(last ?? 0);
          if (last !== undefined) for (const { text } of rows) onMessage(text);
          last = rows.at(-1)?.number ?? last ?? 0;
          onState(true);
        } catch {
          onState(false);
        }
        if (!isClosed) timer = setTimeout(poll, POLL_MS).unref();
      }
      void poll();
    },

    close() {
      isClosed = true;
      clearTimeout(timer);
      return file.close();
    },
  };
}
