import type { ModelError } from "../port.ts";
import type { Clock } from "./clock.ts";

const FAILURES_TO_OPEN = 5;
const PAUSE_MS = 30_000;

/** Not a refused request or a bad reply: one customer can cause those, and must not stop the model for the others. */
const OUTAGES = new Set([
  "model_timeout",
  "model_unreachable",
  "model_failed",
  "model_rate_limited",
  "model_unauthorized",
  "model_not_found",
]);

export interface Breaker {
  /** Why no call may be made now. After a pause it lets one call by, and pauses again until that one succeeds. */
  refusal(): ModelError | undefined;
  record(error: ModelError | undefined): void;
}

export function breaker(clock: Clock): Breaker {
  let failures = 0;
  let pausedUntil = 0;
  let cause = "";
  return {
    refusal() {
      if (failures < FAILURES_TO_OPEN) return undefined;
      if (clock.now() < pausedUntil) {
        return { code: "model_paused", detail: `Calls are paused after ${failures} failures in a row. ${cause}` };
      }
      pausedUntil = clock.now() + PAUSE_MS;
      return undefined;
    },
    record(error) {
      if (error && OUTAGES.has(error.code)) {
        failures++;
        pausedUntil = clock.now() + PAUSE_MS;
        cause = error.detail;
      } else failures = 0;
    },
  };
}
