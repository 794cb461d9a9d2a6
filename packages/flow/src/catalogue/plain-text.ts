import { Parser } from "htmlparser2";

const UNSEEN = new Set(["script", "style", "template", "iframe", "noscript", "svg"]);
const INLINE = new Set(["a", "b", "i", "u", "em", "strong", "span", "small", "sub", "sup", "font", "mark", "abbr"]);
const SUMMARY_LENGTH = 240;

/** Without control characters, and with every run of white space as one space. */
export const oneLine = (text: string) =>
  text
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/[\u200B\uFFFD\p{Bidi_Control}]/gu, "")
    .normalize("NFC")
    .trim();

/** What a browser would show of some HTML, on one line. It stops reading once it has `enough` characters. */
export function plainText(html: string, enough = Infinity): string {
  if (!/[<&]/.test(html)) return oneLine(html.slice(0, 10 * enough));
  let [text, hidden] = ["", 0];
  const edge = (step: number) => (name: string) => {
    if (UNSEEN.has(name)) hidden += step;
    if (!INLINE.has(name)) text += " ";
  };
  const parser: Parser = new Parser({
    onopentagname: edge(1),
    onclosetag: edge(-1),
    ontext(piece) {
      if (hidden === 0) text += piece.replace(/\s+/g, " ");
      if (text.length > 3 * enough) parser.pause();
    },
  });
  parser.end(html);
  return oneLine(text);
}

/** A description's first sentences, or its first words when one sentence is too long. */
export function summaryOf(html: string): string {
  const text = plainText(html, SUMMARY_LENGTH);
  if (text.length <= SUMMARY_LENGTH) return text;
  const start = text.slice(0, SUMMARY_LENGTH + 1);
  return /^.{40,}[.!?](?= )/.exec(start)?.[0] ?? `${start.replace(/\s+\S*$|.$/u, "")}…`;
}
