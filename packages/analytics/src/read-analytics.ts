import { flowLanguage, type StorePorts, type Tenant } from "#conversation";
import { dayIn } from "#flow";
import type { Analytics, AnalyticsQuery, Trial } from "#protocol";
import type { SessionIndex } from "#store";
import { analyticsOf, DAILY } from "./analytics-of.ts";
import { namesIn } from "./names.ts";
import { periodOf } from "./period.ts";
import { Sums } from "./sums.ts";
import { trialOf } from "./trial-of.ts";

/** A customer who has been silent for longer has dropped off. */
const DROP_OFF_MS = 30 * 60_000;
const MISSES_SHOWN = 50;
/** More than are shown, since the index counts suggestions and corrections as misses too. */
const MISSES_READ = 400;

export interface AnalyticsPorts extends StorePorts {
  readonly index: SessionIndex;
}

/** The figures of a period, for the page, the file and the mail. `readsWords` adds the messages that were missed. */
export async function readAnalytics(
  { index, compiled, versions, now }: AnalyticsPorts,
  tenant: Tenant,
  query: AnalyticsQuery,
  readsWords = false,
): Promise<Analytics> {
  const { zone } = tenant.settings.hours;
  const { from, to, days } = periodOf(query, dayIn(now(), zone));
  const filter = {
    tenant: tenant.name,
    from,
    to,
    channel: query.channel,
    daily: DAILY,
    goingSince: new Date(now().getTime() - DROP_OFF_MS).toISOString(),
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
  return {
    ...analyticsOf(figures, days, names),
    trial: trial ? await figuresOf(trial) : null,
    timezone: zone ?? "UTC",
    missed_messages: readsWords ? missed.slice(0, MISSES_SHOWN) : null,
  };
}
