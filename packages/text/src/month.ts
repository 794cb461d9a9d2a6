/** `month` is from 1 to 12. */
export const monthInWords = (month: number, language: string) =>
  new Intl.DateTimeFormat(language, { month: "long", timeZone: "UTC" }).format(Date.UTC(2000, month - 1));

/** `month` is YYYY-MM. */
export const monthOfYearInWords = (month: string, language: string) =>
  new Date(`${month}-01`).toLocaleDateString(language, { month: "long", year: "numeric", timeZone: "UTC" });

/** The month that is this many months after another. Both are YYYY-MM. */
export function monthAfter(month: string, months: number): string {
  const first = new Date(`${month}-01`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, "YYYY-MM".length);
}
