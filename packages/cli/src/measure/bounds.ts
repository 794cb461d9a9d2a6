/** Why `--min-<what>` fails, or nothing when it holds. */
export const under = (what: string, n: number, total: number, least = 0) =>
  (100 * n) / total < least ? `${n} of ${total} are ${what}, which is under --min-${what} ${least}%.` : "";

/** Why `--max-<what>` fails, or nothing when it holds. */
export const over = (what: string, n: number, total: number, most = 100) =>
  (100 * n) / total > most ? `${n} of ${total} are ${what}, which is over --max-${what} ${most}%.` : "";
