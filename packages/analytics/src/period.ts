import { dayIn } from "#flow";
import type { PeriodQuery } from "#protocol";

const DAY_MS = 86_400_000;
const USUAL_DAYS = 30;

/** The month, as YYYY-MM, that is this many months after another. */
export function monthAfter(month: string, months: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return dayIn(first).slice(0, "YYYY-MM".length);
}

/** A calendar month, or the days that end on `to`. They are counted on the calendar, which has no daylight saving. */
export function periodOf({ month, days: length = USUAL_DAYS, to: last }: PeriodQuery, today: string) {
  const end = month ? Date.parse(`${monthAfter(month, 1)}-01`) - DAY_MS : Date.parse(last ?? today);
  const count = month ? new Date(end).getUTCDate() : length;
  const days = Array.from({ length: count }, (_, back) => dayIn(new Date(end - back * DAY_MS))).reverse();
  return { from: days[0] as string, to: days.at(-1) as string, days };
}
