/** How many milliseconds a `Retry-After` header asks for, or 0. It holds seconds or a date. */
export function retryAfter(headers: { get(name: string): string | null }, now: number): number {
  const given = headers.get("retry-after") ?? "";
  // A date is by the other machine's clock, and so is measured from that.
  const theirs = Date.parse(headers.get("date") ?? "") || now;
  const ms = Number.isNaN(Number(given)) ? Date.parse(given) - theirs : Number(given) * 1000;
  return Math.max(ms || 0, 0);
}
