/** Also matches leading apostrophes, so that unescaping gives every text back. */
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** Keeps a spreadsheet from running a cell as a formula. */
export const escapeFormula = (text: string) => (FORMULA.test(text) ? `'${text}` : text);

export const unescapeFormula = (text: string) => (text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text);
