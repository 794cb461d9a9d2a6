export type Cell = string | number | boolean | undefined;

/** Without this mark, Excel reads UTF-8 as the machine's own code page. */
export const BYTE_ORDER_MARK = "\uFEFF";

/**
 * Where a spreadsheet could begin a formula: at the start of the cell, and after whatever it may take for the end of
 * one. Excel in Spanish splits at semicolons, whatever the quotes of a comma-separated file say.
 */
const FORMULA = /(^|[;\t\r\n])(?=[ "\u00A0\u3000\uFEFF\u200B\0]*[=+\-@＝＋－＠])/g;
/** Likewise, Excel in English splits a semicolon-separated file at its commas. */
const FORMULA_AFTER_COMMA = /,(?=[ "\u00A0\u3000\uFEFF\u200B\0]*[=+\-@＝＋－＠])/g;
/** Text that a spreadsheet would turn into a number or a date, and so lose a leading zero or its last digits. */
const NUMERIC = /^[\s(]*\d[\d\s().,:/%eE+-]*$/;
/** A day or a time that Senda wrote, which is meant to become a date. */
const DATE = /^\d{4}-\d\d-\d\d( \d\d:\d\d)?$/;

const quoted = (text: string) =>
  `"${text
    .replace(FORMULA, "$1'")
    .replace(/^[\t\r]/, "'$&")
    .replaceAll('"', '""')}"`;

/** One line of RFC 4180. An apostrophe goes before anything that could be a formula, which makes it text. */
export const csvRow = (cells: readonly Cell[]) =>
  `${cells.map((cell) => (typeof cell === "string" ? quoted(cell) : String(cell ?? ""))).join(",")}\r\n`;

/** Like `csvRow`, for a person's spreadsheet: where numbers have a decimal comma, it expects semicolons between cells. */
export function spreadsheetRowIn(locale: string): (cells: readonly Cell[]) => string {
  const hasDecimalComma = (0.5).toLocaleString(locale).includes(",");
  function written(cell: Cell): string {
    if (typeof cell !== "string") return String(cell ?? "").replace(".", hasDecimalComma ? "," : ".");
    if (NUMERIC.test(cell) && !DATE.test(cell)) return quoted(`'${cell}`);
    return quoted(hasDecimalComma ? cell.replace(FORMULA_AFTER_COMMA, ",'") : cell);
  }
  return (cells) => `${cells.map(written).join(hasDecimalComma ? ";" : ",")}\r\n`;
}
