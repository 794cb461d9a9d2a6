import { useLanguage } from "../kit/index.ts";

const UNITS = [
  [3_600_000, "h"],
  [60_000, "min"],
  [1_000, "s"],
] as const;

export function useFormats() {
  const language = useLanguage();
  const dates = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
  const shortDate = dates({ day: "numeric", month: "short" });
  return {
    count: (value: number) => value.toLocaleString(language),
    money: ({ amount, currency }: { amount: number; currency: string }) =>
      amount.toLocaleString(language, { style: "currency", currency, currencyDisplay: "code" }),
    brief: (value: number) => value.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 3 }),
    share: (part: number, whole: number) =>
      (whole > 0 ? part / whole : 0).toLocaleString(language, { style: "percent", maximumFractionDigits: 1 }),
    duration(ms: number) {
      const [size, unit] = UNITS.find(([least]) => ms >= least) ?? [1, "ms"];
      return `${(ms / size).toLocaleString(language, { maximumFractionDigits: 1 })} ${unit}`;
    },
    day: (day: string) => shortDate.format(new Date(day)),
    period: (from: string, to: string) => dates({ dateStyle: "medium" }).formatRange(new Date(from), new Date(to)),
  };
}
