import { useSearchParams } from "wouter";
import { monthAfter, monthOfYearInWords } from "#text";
import { Select, useLanguage, useTenant } from "../kit/index.ts";
import { useAnalyticsStrings } from "./strings.ts";

const LENGTHS = ["1", "7", "30", "90", "365"];
const USUAL_LENGTH = "30";
const MONTHS_OFFERED = 13;
const MONTH = /^2\d{3}-(0[1-9]|1[0-2])$/;

/** As the API and the page's address both name it. */
export type Period = { days: string } | { month: string };

export function usePeriod(): Period {
  const [params] = useSearchParams();
  const month = params.get("month") ?? "";
  return MONTH.test(month) ? { month } : { days: LENGTHS.find((days) => days === params.get("days")) ?? USUAL_LENGTH };
}

/** The present month by the shop's clock, and those before it. */
function latestMonths(timeZone = "UTC"): string[] {
  const part = (options: Intl.DateTimeFormatOptions) => new Date().toLocaleString("en", { ...options, timeZone });
  const present = `${part({ year: "numeric" })}-${part({ month: "2-digit" })}`;
  return Array.from({ length: MONTHS_OFFERED }, (_, back) => monthAfter(present, -back));
}

export function PeriodSelect({ period, onPick }: { period: Period; onPick(period: Period): void }) {
  const t = useAnalyticsStrings();
  const language = useLanguage();
  const months = new Set([...latestMonths(useTenant().timezone), ...("month" in period ? [period.month] : [])]);
  const nameOf = (month: string) => monthOfYearInWords(month, language).replace(/^./, (first) => first.toUpperCase());
  return (
    <Select
      name="period"
      aria-label={t.period}
      value={"month" in period ? period.month : period.days}
      options={[
        ...LENGTHS.map((days) => [days, t.lastDays(Number(days))] as const),
        ...[...months].map((month) => [month, nameOf(month)] as const),
      ]}
      onPick={(picked) => onPick(MONTH.test(picked) ? { month: picked } : { days: picked })}
    />
  );
}
