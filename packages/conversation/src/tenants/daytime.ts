import { DateTime } from "luxon";
import type { Tenant } from "./tenant.ts";

/** When reminders leave, by the clock on the shop's wall: from nine in the morning until eight at night. */
const [FIRST_HOUR, LAST_HOUR] = [9, 19];

const onWall = ({ settings }: Tenant, time: Date) => DateTime.fromJSDate(time, { zone: settings.hours.zone ?? "UTC" });

export function isDaytime(tenant: Tenant, now: Date): boolean {
  const { hour } = onWall(tenant, now);
  return hour >= FIRST_HOUR && hour <= LAST_HOUR;
}

/** This time if it is daytime, and else the end of the day before that night. */
export function latestDaytime(tenant: Tenant, time: Date): Date {
  if (isDaytime(tenant, time)) return time;
  const night = onWall(tenant, time);
  const day = night.hour < FIRST_HOUR ? night.minus({ days: 1 }) : night;
  return day.set({ hour: LAST_HOUR }).endOf("hour").toJSDate();
}
