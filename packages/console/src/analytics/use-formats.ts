import { useLanguage } from "../kit/index.ts";

export function useFormats() {
  const language = useLanguage();
  const dates = (options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(language, { ...options, timeZone: "UTC" });
  const shortDate = dates({ day: "numeric", month: "short" });
  return {
    count: (value: number) => value.toLocaleString(language),
    brief: (value: number) => value.toLocaleString(language, { notation: "compact", maximumSignificantDigits: 3 }),
    share: (part: number, whole: number) =>
      (whole > 0 ? part / whole : 0).toLocaleString(language, { style: "percent", maximumFractionDigits: 1 }),
    duration: (ms: number) =>
      ms < 1_000 ? `${ms} ms` : `${(ms / 1_000).toLocaleString(language, { maximumFractionDigits: 1 })} s`,
    day: (day: string) => shortDate.format(new Date(day)),
    period: (from: string, to: string) => dates({ dateStyle: "medium" }).formatRange(new Date(from), new Date(to)),
  };
}
