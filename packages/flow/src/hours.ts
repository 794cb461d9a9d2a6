import { DateTime, Duration, IANAZone, Info } from "luxon";
import type { Reporter } from "./findings/report.ts";
import { entriesOf, get, type Item, itemsOf, keyPlace } from "./syntax/item.ts";

/** In minutes since midnight, by the clock on the wall. */
type Range = readonly [from: number, to: number];

/** When a person answers. */
export type Hours = ReturnType<typeof readHours>;

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const ALL_DAY: Range = [0, 24 * 60];
const RANGE = /^(\d{1,2})(?:[:.]([0-5]\d))?\s*[-–—]\s*(\d{1,2})(?:[:.]([0-5]\d))?$/;

export function readHours(root: Item | undefined, report: Reporter) {
  const [zone, hours] = [get(root, "timezone"), get(root, "hours")];
  if (hours && !zone) report.add("schema/hours-in-utc", keyPlace(hours));
  const ranges = new Map(
    entriesOf(hours).map(([day, item]) => [day, itemsOf(item).flatMap((it) => rangesIn(it, report))]),
  );
  return {
    zone: zone && readZone(zone, report),
    /** Monday first. Absent: every day, all day. */
    week: hours?.map && DAYS.map((day) => (ranges.get(day) ?? []).sort(([a], [b]) => a - b)),
    /** As YYYY-MM-DD. */
    closed: new Set(itemsOf(get(root, "closed")).flatMap((item) => readDay(item, report) ?? [])),
  };
}

function readZone({ text = "", at }: Item, report: Reporter): string | undefined {
  // Later versions of Node also take an offset, which knows nothing of daylight saving.
  if (/^[a-z]/i.test(text) && IANAZone.isValidZone(text)) return text;
  return report.add("schema/not-a-time-zone", at, { text }, report.suggest(text, Intl.supportedValuesOf("timeZone")));
}

function rangesIn({ text: all = "", at }: Item, report: Reporter): Range[] {
  return all.split(/[,;]/).flatMap((part): Range[] => {
    const text = part.trim();
    const [, fromHour, fromMinute = 0, toHour, toMinute = 0] = RANGE.exec(text) ?? [];
    const from = Number(fromHour) * 60 + Number(fromMinute);
    // A shop that closes at 00:00 closes at the day's end.
    const to = Number(toHour) * 60 + Number(toMinute) || (from > 0 && toHour ? ALL_DAY[1] : Number.NaN);
    if (from < to && to <= ALL_DAY[1]) return [[from, to]];
    report.add(to <= from && from < ALL_DAY[1] ? "schema/hours-backwards" : "schema/not-hours", at, { text });
    return [];
  });
}

function readDay({ text = "", at }: Item, report: Reporter): string | undefined {
  return DateTime.fromFormat(text, "yyyy-MM-dd").isValid ? text : report.add("schema/not-a-day", at, { text });
}

/** `now` while the shop is open, else when it next opens, or null for never. */
export function nextOpening({ zone = "UTC", week, closed }: Hours, now: Date): Date | null {
  const today = DateTime.fromJSDate(now, { zone }).startOf("day");
  // Each closed day can put a weekly opening off by a week.
  for (let ahead = 0; ahead <= 7 * (closed.size + 1); ahead++) {
    const day = today.plus({ days: ahead });
    if (closed.has(day.toISODate() ?? "")) continue;
    const at = (minutes: number) => day.set({ hour: Math.floor(minutes / 60), minute: minutes % 60 }).toJSDate();
    const range = (week ? week[day.weekday - 1] : [ALL_DAY])?.find(([, to]) => at(to) > now);
    if (range) return at(range[0]) > now ? at(range[0]) : now;
  }
  return null;
}

/** A time on the shop's clock, in ISO 8601 with its offset. */
export const inZone = (time: Date | string, zone = "UTC") =>
  DateTime.fromJSDate(new Date(time), { zone }).toISO() as string;

/** The day of a time in a zone, as YYYY-MM-DD. */
export const dayIn = (time: Date | string, zone?: string) =>
  (zone ? inZone(time, zone) : new Date(time).toISOString()).slice(0, "YYYY-MM-DD".length);

/** When the day `from` begins and the day `to` ends in a zone, as stored times are written. */
export function boundsOf({ from, to }: { from: string; to: string }, zone = "UTC") {
  const start = (day: string, days: number) => DateTime.fromISO(day, { zone }).plus({ days }).startOf("day").toJSDate();
  return { since: start(from, 0).toISOString(), until: start(to, 1).toISOString() };
}

const localeOf = (language: string) => language.split(/[-_]/)[0] ?? "en";

/** A line for each run of days that have the same hours, such as "Monday – Friday: 9:00–13:00, 16:00–20:00". */
export function weekInWords(week: readonly (readonly Range[])[], language: string): string[] {
  const names = Info.weekdays("long", { locale: localeOf(language) });
  const clock = (minutes: number) => Duration.fromObject({ minutes }).toFormat("h:mm");
  const days = week.map((ranges) => ranges.map((range) => range.map(clock).join("–")).join(", "));
  return days.flatMap((hours, first) => {
    if (!hours || hours === days[first - 1]) return [];
    const last = days.findIndex((_, day) => day >= first && days[day + 1] !== hours);
    return `${names[first]}${last > first ? ` – ${names[last]}` : ""}: ${hours}`;
  });
}

/** The days on which the shop is closed, from today and within so many days. */
export function closedDaysInWords(
  { zone = "UTC", closed }: Hours,
  now: Date,
  days: number,
  language: string,
): string[] {
  const today = DateTime.fromJSDate(now, { zone }).setLocale(localeOf(language));
  return Array.from({ length: days }, (_, ahead) => today.plus({ days: ahead }))
    .filter((day) => closed.has(day.toISODate() ?? ""))
    .map((day) => day.toLocaleString({ day: "numeric", month: "long" }));
}

/** A time as a person in that zone would say it, with its weekday and date. */
export function timeInWords(time: Date | string, language: string, zone = "UTC"): string {
  const local = DateTime.fromJSDate(new Date(time), { zone }).setLocale(localeOf(language));
  return local.toLocaleString({ weekday: "long", day: "numeric", month: "long", hour: "numeric", minute: "2-digit" });
}

/** Whether the shop is closed for `minutes` on end, in every week or on a closed day that is not past. */
export function closesFor({ zone, week, closed }: Hours, minutes: number, now: Date): boolean {
  const [, day] = ALL_DAY;
  const today = dayIn(now, zone);
  if (minutes <= day && [...closed].some((each) => each >= today)) return true;
  if (!week) return false;
  // Twice, so that a weekend does not end with the week.
  const ranges = [...week, ...week].flatMap((own, at) =>
    own.map(([from, to]) => [at * day + from, at * day + to] as const),
  );
  let closesAt = ranges[0]?.[0] ?? 0;
  for (const [from, to] of ranges) {
    if (from - closesAt >= minutes) return true;
    closesAt = Math.max(closesAt, to);
  }
  return ranges.length === 0;
}
