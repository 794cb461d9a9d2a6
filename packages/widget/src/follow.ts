import type { Turn } from "#protocol";
import { eventsOf } from "./event-stream.ts";
import { backOff } from "./trouble.ts";

/** The server writes every 20 seconds. A line that is silent for this long has died without a word. */
const SILENCE_MS = 50_000;

interface Ports {
  readonly connect: (signal: AbortSignal) => Promise<Response>;
  readonly onTurn: (turn: Turn) => Promise<void>;
  readonly onFailure: (error: unknown) => void;
}

/** Keeps a stream of turns open, through any failure, until the function that it returns is called. */
export function follow({ connect, onTurn, onFailure }: Ports): () => void {
  let line: AbortController;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;
  const after = (delay: number, act: () => void) => {
    clearTimeout(timer);
    if (!stopped) timer = setTimeout(act, delay);
  };
  const hangUp = () => line.abort();

  async function dial(failures: number) {
    line = new AbortController();
    let failure: unknown;
    try {
      after(SILENCE_MS, hangUp);
      const { body } = await connect(line.signal);
      for await (const data of body ? eventsOf(body) : []) {
        after(SILENCE_MS, hangUp);
        if (data) await onTurn(JSON.parse(data));
        failures = 0;
      }
    } catch (error) {
      failure = error;
      if (!stopped) onFailure(error);
    }
    hangUp();
    after(backOff(failure, failures), () => dial(failures + 1));
  }

  void dial(0);
  return () => {
    stopped = true;
    clearTimeout(timer);
    hangUp();
  };
}
