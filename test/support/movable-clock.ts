import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./serve.ts";

export const [HOUR, DAY] = [3_600_000, 86_400_000];

/** The next time that it is three in the afternoon in UTC, which is daytime in Europe and in South America. */
export const nextAfternoon = (time = Date.now()) => Math.ceil((time - 15 * HOUR) / DAY) * DAY + 15 * HOUR;

/** A clock for the servers that are started with its `env`. It begins at `nextAfternoon`, so whole days keep it daytime. */
export function movableClock() {
  const file = join(scratchFolder(), "shift");
  let shift = 0;
  function advance(ms: number) {
    shift += ms;
    // Renamed into place, so that no server reads half of it.
    writeFileSync(`${file}.next`, String(shift));
    renameSync(`${file}.next`, file);
  }
  advance(nextAfternoon() - Date.now());
  const env = { NODE_OPTIONS: `--import=${new URL("shifted-clock.js", import.meta.url)}`, CLOCK_SHIFT_FILE: file };
  return { env, advance, now: () => new Date(Date.now() + shift) };
}
