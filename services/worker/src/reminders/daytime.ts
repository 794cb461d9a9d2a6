import { DateTime } from "luxon";
import type { Tenant } from "#conversation";

/** By the clock on the shop's wall: from nine in the morning until eight at night. */
const [FIRST_HOUR, LAST_HOUR] = [9, 19];

export function isDaytime({ settings }: Tenant, now: Date): boolean {
  const { hour } = DateTime.fromJSDate(now, { zone: settings.hours.zone ?? "UTC" });
  return hour >= FIRST_HOUR && hour <= LAST_HOUR;
}
