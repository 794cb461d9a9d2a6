import { matchLanguage, wordsOf } from "#text";

/** A text by language. A plain string in a file is the text of the flow's first language, whose key comes first. */
export type Text = Readonly<Record<string, string>>;

/** The text in `language`, else in its base language (`es` for `es-AR`), else the first one written. */
export function localize(text: Text, language: string): string {
  return translation(text, language) ?? Object.values(text)[0] ?? "";
}

/** Like `localize`, with no fallback to another language. */
export function translation(text: Text, language: string): string | undefined {
  const key = matchLanguage(Object.keys(text), language);
  return key === undefined ? undefined : text[key];
}

const HEADING = 70;

/** The first line of a text, with no marks, short enough to stand as its label. */
export function headingOf(text: Text): Text {
  const headings = Object.entries(text).map(([language, markup]) => {
    const [line = ""] = wordsOf(markup.replace(/\{\{[^{}]*\}\}/g, "…").slice(0, 1_000)).split("\n");
    const start = [...line].slice(0, HEADING).join("");
    return [language, start === line ? line : `${start.replace(/[\s,;:]+\S*$/, "")}…`];
  });
  return Object.fromEntries(headings);
}
