import { monthOfYearInWords } from "#text";
import { amountIn, type Report } from "./read-report.ts";
import { reportWords } from "./words.ts";

type Row = readonly (string | number | undefined)[];

/** The report as a sheet: its tables one below another, with a column for each currency. */
export function reportRows({ sender, analytics, language, notes, summary, handoffs }: Report): Row[] {
  const t = reportWords(language);
  const { from, to, month, previous, sales, to_mend, days } = analytics;
  const period = month ? monthOfYearInWords(month, language) : `${from} – ${to}`;
  const currencies = analytics.summary.revenue.map(({ currency }) => currency);
  const revenues = currencies.map((currency) => t("revenue", { currency }));
  const tables: Row[][] = [
    [[sender.fromName, period], ...notes.map((note) => [note])],
    [
      [t("summary"), period, previous ? monthOfYearInWords(previous.month, language) : undefined],
      ...summary.map(({ label, value, before }) => [label, value, before]),
    ],
    [
      [t("by_product"), t("recommended"), t("clicked"), t("bought"), ...revenues, t("lost")],
      ...sales.by_product.map((product) => [
        ...[product.name, product.recommended, product.clicked, product.bought],
        ...currencies.map((currency) => amountIn(product, currency)),
        product.sold_out,
      ]),
    ],
    [[t("by_reason"), t("sessions")], ...handoffs],
    [[t("to_mend"), t("times"), t("where")], ...to_mend.map(({ kind, count, name }) => [t(kind), count, name ?? ""])],
    [
      [t("by_day"), t("sessions")],
      ...days.map(({ day, statuses }) => [day, Object.values(statuses).reduce((sum, count) => sum + count, 0)]),
    ],
  ];
  return tables.flatMap((rows, at) => (at === 0 ? rows : [[], ...rows]));
}
