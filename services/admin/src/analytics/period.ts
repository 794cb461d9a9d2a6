import { dayIn } from "#flow";

const DAY_MS = 86_400_000;

/** The `length` days that end on `to`. They are counted on the calendar, which has no daylight saving. */
export function periodOf(length: number, to: string) {
  const days = Array.from({ length }, (_, back) => dayIn(new Date(Date.parse(to) - back * DAY_MS))).reverse();
  return { from: days[0] as string, to, days };
}
