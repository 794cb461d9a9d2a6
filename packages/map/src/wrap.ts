const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });

/** In ems of a sans-serif font, on the wide side: there is no browser here to measure with. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text.replace(/\p{M}/gu, "")) {
    if (/[ iíjltfrI.,:;!¡'|()·-]/.test(character)) width += 0.31;
    else if (/[mwMW@%—…]/.test(character) || character >= "\u2190") width += character.length > 1 ? 1.25 : 1;
    else if (/\p{Lu}|[&\u0370-\u1fff]/u.test(character)) width += 0.74;
    else width += 0.57;
  }
  return width;
}

/** Rows of at most `width` ems. A text that needs more than `most` rows ends in an ellipsis. */
export function wrap(text: string, width: number, most: number): string[] {
  const rows: string[] = [];
  let row = "";
  for (const piece of piecesOf(text, width)) {
    if (row && widthOf(row + piece.trimEnd()) > width) {
      if (rows.length + 1 === most) return [...rows, `${row.trimEnd()}…`];
      rows.push(row.trimEnd());
      row = "";
    }
    row += piece;
  }
  return [...rows, row.trimEnd()];
}

/** Words with their space, and letter by letter those that fit no row. */
function* piecesOf(text: string, width: number): Generator<string> {
  for (const [word] of text.matchAll(/[^ ]+ ?/g)) {
    if (widthOf(word) <= width) yield word;
    else for (const { segment } of graphemes.segment(word)) yield segment;
  }
}
