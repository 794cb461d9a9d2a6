import { linkAddress } from "./address.ts";

export type Span =
  string | { readonly bold: readonly Span[] } | { readonly href: string; readonly label: readonly Span[] };

export interface Block {
  readonly tag: "p" | "ul" | "ol";
  /** The first number of an ordered list. */
  readonly start?: number;
  /** A list's items, or the one item that is a paragraph. */
  readonly items: readonly (readonly Span[])[];
}

const LIST_MARK = /^\s*(?:[-*]|(\d{1,9})\.)\s+/;
const ESCAPE = /\\([\\*[\]().-])/g;
const BOLD = /\*\*((?:\\.|[^\\])+?)\*\*/;
const LINK = /\[((?:\\.|[^\\[\]])+)\]\(((?:\\.|[^\\()\n]|\([^\s()]*\))+)\)/;
const INLINE = new RegExp(`${ESCAPE.source}|${BOLD.source}|${LINK.source}`, "gs");

/** Bold, lists and links, as data. No HTML is ever built from a text, so all else in it stays text. */
export function parseMarkup(markup: string): Block[] {
  const blocks: { tag: Block["tag"]; start?: number; lines: string[] }[] = [];
  let open: (typeof blocks)[number] | undefined;
  for (const line of markup.split(/\r?\n/)) {
    if (line.trim() === "") {
      open = undefined;
      continue;
    }
    const [mark = "", number] = LIST_MARK.exec(line) ?? [];
    if (!mark && open && open.tag !== "p" && /^\s/.test(line)) {
      open.lines.push(`${open.lines.pop()} ${line.trim()}`);
      continue;
    }
    const tag = number ? "ol" : mark ? "ul" : "p";
    if (open?.tag !== tag) {
      open = { tag, start: number ? Number(number) : undefined, lines: [] };
      blocks.push(open);
    }
    open.lines.push(line.slice(mark.length));
  }
  return blocks.map(({ tag, start, lines }) => ({
    tag,
    start,
    items: (tag === "p" ? [lines.join("\n")] : lines).map(spansOf),
  }));
}

function spansOf(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const { 0: whole, 1: escaped, 2: bold, 3: label = "", 4: address, index } of text.matchAll(INLINE)) {
    spans.push(text.slice(from, index));
    from = index + whole.length;
    const href = address && linkAddress(address.replace(ESCAPE, "$1"));
    if (escaped) spans.push(escaped);
    else if (bold) spans.push({ bold: spansOf(bold) });
    else if (href) spans.push({ href, label: spansOf(label) });
    else spans.push(...spansOf(label));
  }
  return [...spans, text.slice(from)].filter((span) => span !== "");
}
