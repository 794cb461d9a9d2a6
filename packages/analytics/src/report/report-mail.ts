import type { TenantSettings } from "#flow";
import { monthInWords, monthOfYearInWords, oneLine } from "#text";
import type { Report } from "./read-report.ts";
import { reportWords } from "./words.ts";

const LISTED = 5;

/** Unless the shop says otherwise, those who hear of its hand-offs. Any of its staff may read these figures. */
export const reportRecipients = ({ notify }: TenantSettings) => notify.monthlyReport ?? notify.email;

/** A month's report as plain text, with links to the console at `publicUrl`. */
export function reportMail(report: Report, month: string, publicUrl: string) {
  const home = `${publicUrl}/admin/${encodeURIComponent(report.tenant.name)}`;
  const { tenant, sender, analytics, language, locale, notes, summary, handoffs } = report;
  const t = reportWords(language);
  const number = (value: number) =>
    value.toLocaleString(locale, { minimumFractionDigits: Number.isInteger(value) ? 0 : 2 });
  const monthBefore = analytics.previous && monthInWords(Number(analytics.previous.month.slice(-2)), language);
  const compared = (before?: number) => (before === undefined ? "" : ` (${monthBefore}: ${number(before)})`);
  const section = (title: string, lines: readonly string[]) =>
    lines.length > 0 ? [[`${title}:`, ...lines.map((line) => `- ${line}`)].join("\n")] : [];

  const products = analytics.sales.by_product
    .filter(({ recommended }) => recommended > 0)
    .toSorted((a, b) => b.bought - a.bought)
    .slice(0, LISTED)
    .map(({ name, recommended, clicked, bought, revenue }) => {
      const money = revenue.map(({ amount, currency }) => `${number(amount)} ${currency}`);
      return `${oneLine(name)}: ${[[recommended, clicked, bought].map(number).join(" → "), ...money].join(" · ")}`;
    });
  const mends = analytics.to_mend.map(
    ({ kind, name, count, page }) =>
      `${t(kind)}${name ? ` (${oneLine(name)})` : ""}: ${number(count)}\n  ${home}/${page}`,
  );
  const paragraphs = [
    notes.join("\n"),
    ...section(
      t("summary"),
      summary.map(({ label, value, before }) => `${label}: ${number(value)}${compared(before)}`),
    ),
    ...(analytics.summary.bought === 0 ? [t("no_orders")] : []),
    ...section(`${t("by_product")} (${t("funnel")})`, products),
    ...section(
      t("by_reason"),
      handoffs.slice(0, LISTED).map(([reason, sessions]) => `${oneLine(reason)}: ${number(sessions)}`),
    ),
    ...section(t("to_mend"), mends),
    `${t("all_figures")}\n${home}/analytics?month=${month}`,
    `${t("recipients")}\n${home}/settings`,
  ];
  return {
    to: reportRecipients(tenant.settings),
    ...sender,
    subject: `${sender.fromName} · ${t("title", { month: monthOfYearInWords(month, language) })}`,
    text: `${paragraphs.join("\n\n")}\n`,
    language,
  };
}
