import { reasonInWords, shopSender, type Tenant } from "#conversation";
import { dayIn } from "#flow";
import type { Analytics, AnalyticsQuery, Summary } from "#protocol";
import { indexSettingsOf } from "#store";
import { type AnalyticsPorts, readAnalytics } from "../read-analytics.ts";
import { type Reader, readerOf } from "./reader.ts";
import { reportWords } from "./words.ts";

/** A period's analytics, with the words that the file and the mail share. It holds none of a customer's words. */
export interface Report extends Reader {
  readonly tenant: Tenant;
  readonly sender: Awaited<ReturnType<typeof shopSender>>;
  readonly analytics: Analytics;
  /** What the figures are of, and what they lack. */
  readonly notes: readonly string[];
  readonly summary: readonly SummaryLine[];
  readonly handoffs: readonly (readonly [reason: string, sessions: number])[];
}

export interface SummaryLine {
  readonly label: string;
  readonly value: number;
  /** In the month before, if there is one to compare with. */
  readonly before: number | undefined;
}

/** Null while the index is being filled, or filed by another time zone: a file or a mail cannot be corrected later. */
export async function readReport(ports: AnalyticsPorts, tenant: Tenant, query: AnalyticsQuery): Promise<Report | null> {
  const { index, objects, compiled, now } = ports;
  const { zone } = tenant.settings.hours;
  const { built, generation } = await index.state();
  if (!built || (await indexSettingsOf(objects, tenant.name)).filed_in !== zone) return null;
  const reader = await readerOf(ports, tenant, query.language);
  const { language } = reader;
  const analytics = await readAnalytics(ports, tenant, { ...query, language: query.language ?? language });
  if ((await index.state()).generation !== generation) return null;

  const live = await compiled.live(tenant.name);
  const t = reportWords(language);
  const day = (date: string) => new Date(date).toLocaleDateString(reader.locale, { timeZone: "UTC" });
  const { from, to, timezone, month, expired, generated } = analytics;
  return {
    ...reader,
    tenant,
    sender: await shopSender(compiled, tenant, language),
    analytics,
    notes: [
      t("period", { from: day(from), to: day(to), zone: timezone.replaceAll("_", " ") }),
      ...(query.channel ? [t("only_channel", { channel: query.channel })] : []),
      ...(month && to >= dayIn(now(), zone) ? [t("under_way")] : []),
      ...(expired ? [t("expired")] : []),
      ...(generated > 0 ? [t("generated")] : []),
    ],
    summary: summaryLines(analytics, language),
    handoffs: analytics.handoffs.map(({ reason, sessions }) => [reasonInWords(live, language, reason), sessions]),
  };
}

function summaryLines({ summary, previous }: Analytics, language: string): SummaryLine[] {
  const t = reportWords(language);
  const line = (label: string, of: (figures: Summary) => number) => ({
    label,
    value: of(summary),
    before: previous ? of(previous) : undefined,
  });
  const counts = (...names: Exclude<keyof Summary, "revenue">[]) =>
    names.map((name) => line(t(name), (figures) => figures[name]));
  const currencies = new Set([...summary.revenue, ...(previous?.revenue ?? [])].map(({ currency }) => currency));
  return [
    ...counts("sessions", "resolved", "recommended", "clicked", "bought"),
    ...[...currencies].map((currency) => line(t("revenue", { currency }), (figures) => amountIn(figures, currency))),
    ...counts("handed_off", "helped"),
  ];
}

export const amountIn = ({ revenue }: Pick<Summary, "revenue">, currency: string) =>
  revenue.find((each) => each.currency === currency)?.amount ?? 0;
