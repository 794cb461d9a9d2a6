/** One of the things that a cell lists: a value, or for a number field a range. */
export interface WrittenMark {
  readonly text: string;
  readonly isRare: boolean;
}

/** Reads a cell such as `dry|(wet)`. Brackets may hold one value or several. A value that `find` knows may have its own. */
export function marksIn(cell: string, find?: (text: string) => string | undefined): WrittenMark[] {
  let isOpen = false;
  return cell.split("|").flatMap((part) => {
    const written = part.trim();
    const opens = !isOpen && /^[([]/.test(written) && !find?.(written);
    const isRare = isOpen || opens;
    const inside = opens ? written.slice(1).trim() : written;
    const closes = isRare && /[)\]]$/.test(inside) && !find?.(inside);
    isOpen = isRare && !closes;
    const text = closes ? inside.slice(0, -1).trim() : inside;
    return text ? { text, isRare } : [];
  });
}

export const cellWith = (marks: readonly WrittenMark[], [open, close] = "()") =>
  marks.map(({ text, isRare }) => (isRare ? open + text + close : text)).join("|");

/** A season such as `11..2`, as its two ranges of months. Undefined for any other text. */
export function overNewYear(text: string): string[] | undefined {
  const [from = 0, to = 0] = /^(\d+)\s*(?:\.\.|[-–—])\s*(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  return to >= 1 && to < from && from <= 12 ? [`${from}..12`, `1..${to}`] : undefined;
}
