import { flowLanguage, type StorePorts, type Tenant } from "#conversation";
import { dayIn } from "#flow";
import type { Analytics, AnalyticsQuery, Trial } from "#protocol";
import { goingSince, type SessionIndex } from "#store";
import { monthAfter, TIME_UNITS } from "#text";
import { analyticsOf, DAILY } from "./analytics-of.ts";
import { mendsOf } from "./mends-of.ts";
import { namesIn } from "./names.ts";
import { periodOf } from "./period.ts";
import { summaryOf } from "./summary-of.ts";
import { Sums } from "./sums.ts";
import { trialOf } from "./trial-of.ts";

const MISSES_SHOWN = 50;
/** More than are shown, since the index counts suggestions and corrections as misses too. */
const MISSES_READ = 400;

export interface AnalyticsPorts extends StorePorts {
  readonly index: SessionIndex;
  /** The tenant's assignees who may no longer answer, for a role that knows the accounts. */
  readonly departed?: readonly string[];
}

/** The figures of a period, for the page, the file and the mail. `readsWords` adds the messages that were missed. */
export async function readAnalytics(
  { index, compiled, versions, now, departed }: AnalyticsPorts,
  tenant: Tenant,
  query: AnalyticsQuery,
  readsWords = false,
): Promise<Analytics> {
  const { zone } = tenant.settings.hours;
  const { retentionDays } = tenant.settings;
  const today = dayIn(now(), zone);
  const { from, to, days } = periodOf(query, today);
  const hasExpired = (day: string) =>
    retentionDays !== undefined && Date.parse(today) - Date.parse(day) >= retentionDays * TIME_UNITS.day;
  const filter = {
    tenant: tenant.name,
    from,
    to,
    channel: query.channel,
    daily: DAILY,
    goingSince: goingSince(now()),
    departed,
    misses: readsWords ? MISSES_READ : 0,
  };
  const figures = await index.figures({ ...filter, generated: query.generated });
  const { version: live = "", trial } = (await versions.pointer(tenant.name)) ?? {};
  async function figuresOf(trial: Trial) {
    const period = { from: dayIn(trial.at, zone), to: dayIn(now(), zone) };
    const whole = { ...filter, ...period, generated: false, channel: undefined, daily: [], misses: 0 };
    return trialOf(new Sums((await index.figures(whole)).totals), live, trial);
  }

  const version = await compiled.live(tenant.name);
  const names = namesIn(version, flowLanguage(version.flow, query.language));
  const missed = figures.misses.flatMap(({ lesson, ...miss }) => (!lesson || lesson.kind === "missed" ? [miss] : []));
  const counted = analyticsOf(figures, days, names);
  async function monthBefore(month: string) {
    const before = { month: monthAfter(month, -1) };
    const period = periodOf(before, today);
    // Retention has deleted some of its conversations, so it would look like a bad month.
    if (hasExpired(period.from)) return null;
    const alike = { ...filter, ...period, generated: query.generated ?? counted.generated > 0, daily: [], misses: 0 };
    return { ...before, ...summaryOf(new Sums((await index.figures(alike)).totals)) };
  }
  return {
    ...counted,
    month: query.month ?? null,
    expired: hasExpired(from),
    previous: query.month ? await monthBefore(query.month) : null,
    to_mend: mendsOf(counted, names),
    trial: trial ? await figuresOf(trial) : null,
    timezone: zone ?? "UTC",
    missed_messages: readsWords ? missed.slice(0, MISSES_SHOWN) : null,
  };
}
