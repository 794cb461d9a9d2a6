/**
 * The number that `text` is, as `language` writes numbers: with its decimal mark, and with its thousands mark in the
 * right places or in none. Undefined for all else, so "2.5" is no number where the point groups thousands.
 */
export function numeralIn(language: string, text: string): number | undefined {
  const format = formatOf(language);
  const decimal = format?.formatToParts(0.5).find(({ type }) => type === "decimal")?.value;
  if (!format || !decimal) return undefined;
  const [, sign, digits = ""] = /^([+−-]?)(.*)$/s.exec(text) ?? [];
  const [whole = "", fraction = "0", ...rest] = digits.split(decimal);
  const plain = whole.replace(/\D/g, "");
  const value = Number(`${plain}.${fraction}`);
  if (rest.length > 0 || digits === "" || !/^\d+$/.test(fraction) || value > Number.MAX_SAFE_INTEGER) return undefined;
  const spaced = (grouped: string) => grouped.replace(/\s/g, " ");
  if (whole !== plain && spaced(whole) !== spaced(format.format(Number(plain)))) return undefined;
  return sign && sign !== "+" && value !== 0 ? -value : value;
}

function formatOf(language: string): Intl.NumberFormat | undefined {
  try {
    // Intl would read a language that it does not know in the machine's own.
    const [locale] = Intl.NumberFormat.supportedLocalesOf(language.replaceAll("_", "-"));
    return locale ? new Intl.NumberFormat(locale, { useGrouping: "always", numberingSystem: "latn" }) : undefined;
  } catch {
    return undefined;
  }
}
