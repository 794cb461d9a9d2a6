import { type Logger, pino } from "pino";
import type { Settings } from "./settings.ts";

/** JSON lines on stderr. Nothing that is logged holds a customer's words or a secret. */
export function openLog({ SENDA_LOG_LEVEL: level }: Settings): Logger {
  return pino(
    { level, base: undefined, timestamp: pino.stdTimeFunctions.isoTime },
    // Lines go out in batches: a write for each cost a twentieth of a turn.
    pino.destination({ dest: 2, sync: false, minLength: 8_192, periodicFlush: 100 }),
  );
}
