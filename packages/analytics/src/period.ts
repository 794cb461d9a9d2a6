import { dayIn } from "#flow";
import type { PeriodQuery } from "#protocol";
import { monthAfter, TIME_UNITS } from "#text";

const USUAL_DAYS = 30;

/** A calendar month, or the days that end on `to`. They are counted on the calendar, which has no daylight saving. */
export function periodOf({ month, days: length = USUAL_DAYS, to: last }: PeriodQuery, today: string) {
  const end = month ? Date.parse(`${monthAfter(month, 1)}-01`) - TIME_UNITS.day : Date.parse(last ?? today);
  const count = month ? new Date(end).getUTCDate() : length;
  const days = Array.from({ length: count }, (_, back) => dayIn(new Date(end - back * TIME_UNITS.day))).reverse();
  return { from: days[0] as string, to: days.at(-1) as string, days };
}
