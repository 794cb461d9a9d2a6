/**
 * Where a spreadsheet could begin a formula: at the start of the cell, and after whatever it may take for the end of
 * one. Excel in Spanish splits at semicolons, whatever the quotes of a comma-separated file say.
 */
const FORMULA = /(^|[;\t\r\n])(?=[ "\u00A0\u3000\uFEFF\u200B\0]*[=+\-@＝＋－＠])/g;

/** One line of RFC 4180. An apostrophe goes before anything that could be a formula, which makes it text. */
export function csvRow(cells: readonly (string | number | boolean | undefined)[]): string {
  const written = cells.map((cell) =>
    typeof cell === "string"
      ? `"${cell
          .replace(FORMULA, "$1'")
          .replace(/^[\t\r]/, "'$&")
          .replaceAll('"', '""')}"`
      : String(cell ?? ""),
  );
  return `${written.join(",")}\r\n`;
}
