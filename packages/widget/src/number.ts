/** A number as `language` writes it, with no thousands mark, so that `readNumber` takes it back. */
export function writeNumber(value: number, language: string): string {
  const options = { useGrouping: false, maximumFractionDigits: 20, numberingSystem: "latn" };
  try {
    return value.toLocaleString(language, options);
  } catch {
    // A flow may name its language in a way that the browser does not know.
    return String(value);
  }
}

/**
 * What was typed into a number box, with a decimal point or comma. Undefined for all else, and for "1.500" where
 * that mark may well group thousands. (`<input type="number">` drops a foreign mark, so "2,5" would become 25.)
 */
export function readNumber(typed: string, language: string): number | undefined {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (!/^[+-]?(\d+|\d*[.,]\d+)$/.test(text)) return undefined;
  const mark = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if (mark && !writeNumber(0.5, language).includes(mark)) return undefined;
  const value = Number(text.replace(",", "."));
  return Number.isFinite(value) ? value : undefined;
}
