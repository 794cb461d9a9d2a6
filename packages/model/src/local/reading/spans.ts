/** A stretch of the message, as typed. */
export interface Span {
  readonly text: string;
  readonly start: number;
}

/** In words. A message this short is taken two words at a time, a longer one four or more. */
const SHORT = 5;
const MOST_WINDOWS = 40;
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/**
 * The parts of a message that may each say one thing: its clauses, and overlapping runs of words, since many
 * customers type no punctuation. The runs grow with the message, so their number is bounded.
 */
export function spansOf(message: string): { firstWord: string; clauses: Span[]; windows: Span[] } {
  const groups: Intl.SegmentData[][] = [[]];
  for (const piece of segmenter.segment(message)) {
    if (piece.isWordLike) groups.at(-1)?.push(piece);
    else if (piece.segment.trim() !== "") groups.push([]);
  }
  const spanOf = (words: readonly Intl.SegmentData[]): Span[] => {
    const [first, last] = [words[0], words.at(-1)];
    return first && last
      ? [{ text: message.slice(first.index, last.index + last.segment.length), start: first.index }]
      : [];
  };
  const words = groups.flat();
  const stride = words.length <= SHORT ? 1 : Math.max(2, Math.ceil(words.length / MOST_WINDOWS));
  const windows: Span[] = [];
  for (let at = 0; words.length > stride * 2 && at + stride < words.length; at += stride) {
    windows.push(...spanOf(words.slice(at, at + stride * 2)));
  }
  const clauses = groups.flatMap(spanOf);
  return {
    firstWord: words[0]?.segment ?? "",
    clauses: clauses.length > 1 ? clauses.slice(0, MOST_WINDOWS) : [],
    windows,
  };
}

/** Whether most of the shorter span lies inside the other. */
export function mostlyShared(a: Span, b: Span): boolean {
  const shared = Math.min(a.start + a.text.length, b.start + b.text.length) - Math.max(a.start, b.start);
  return shared > Math.min(a.text.length, b.text.length) * 0.6;
}
