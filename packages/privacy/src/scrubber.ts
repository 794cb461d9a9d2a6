/** Words to hide, and what stands in their place. */
export type Swap = readonly [words: string, by: string];

/** Longer words are matched to the letter. That bounds how far a match is followed from each place in a text. */
const LONGEST_LOOSE = 300;
/** The letters of all that is to be hidden, each swap counting as 300 at most. Past it, every text is hidden whole. */
const MOST_LETTERS = 30_000;

/** A word, a number, a gap or any one sign. Scripts that are written without spaces have only signs. */
const PIECE = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+|\d+|\s+|./gu;
/** A long number is the same number however it is grouped. */
const NUMBER = /\+?\(?\d(?:[\s().-]{0,3}\d){5,}/g;
const DIGIT = /\+?\(?\d/g;

interface Span {
  readonly from: number;
  readonly to: number;
  readonly by: string;
}

interface Piece {
  readonly key: string;
  readonly from: number;
  readonly to: number;
}

/** A trie of pieces. */
interface Branch {
  by?: string;
  next?: Map<string, Branch>;
}

/**
 * Replaces known words wherever they stand whole, in any case and spacing. It reads no meaning into a text, and its
 * time grows with the text's length alone. `more` are swaps for that one text.
 */
export function scrubber(swaps: readonly Swap[]): (text: string, more?: readonly Swap[]) => string {
  const find = finder(swaps);
  return (text, more = []) => {
    const plain = text.normalize();
    const spans = [...find(plain), ...(more.length > 0 ? finder(more)(plain) : [])];
    if (spans.length === 0) return text;
    let [scrubbed, done] = ["", 0];
    // In one pass, so that no stand-in is itself replaced. Spans that overlap go as one.
    for (const { from, to, by } of spans.sort((a, b) => a.from - b.from || b.to - a.to)) {
      if (from >= done) scrubbed += plain.slice(done, from) + by;
      done = Math.max(done, to);
    }
    return scrubbed + plain.slice(done);
  };
}

function finder(swaps: readonly Swap[]): (text: string) => Span[] {
  const all = new Map<string, string>();
  let letters = 0;
  for (const [given, by] of swaps) {
    const words = given.trim().normalize();
    if (!all.has(words)) letters += Math.min(words.length, LONGEST_LOOSE);
    if (letters > MOST_LETTERS) return (text) => (text === "" ? [] : [{ from: 0, to: text.length, by }]);
    if (words !== "") all.set(words, by);
  }
  const [phrases, numbers, long]: [Branch, Branch, Swap[]] = [{}, {}, []];
  for (const [words, by] of all) {
    const digits = words.replace(/\D/g, "");
    if (words.length > LONGEST_LOOSE) long.push([words, by]);
    else if (digits.length >= 6 && /^[\d\s()+.-]+$/.test(words)) grow(numbers, [...digits], by);
    else
      grow(
        phrases,
        piecesOf(words).map(({ key }) => key),
        by,
      );
  }
  return (text) => [
    ...long.flatMap((swap) => copiesIn(text, swap)),
    ...(phrases.next ? spansIn(piecesOf(text), phrases) : []),
    ...(numbers.next ? [...text.matchAll(NUMBER)].flatMap((number) => spansIn(digitsOf(number), numbers)) : []),
  ];
}

function piecesOf(text: string): Piece[] {
  let to = 0;
  return (text.match(PIECE) ?? []).map((piece) => {
    to += piece.length;
    return { key: piece.trim().toUpperCase(), from: to - piece.length, to };
  });
}

const digitsOf = ({ 0: number, index: start }: RegExpExecArray): Piece[] =>
  [...number.matchAll(DIGIT)].map(({ 0: digit, index }) => ({
    key: digit.slice(-1),
    from: start + index,
    to: start + index + digit.length,
  }));

function grow(root: Branch, keys: readonly string[], by: string): void {
  let branch = root;
  for (const key of keys) {
    branch.next ??= new Map();
    if (!branch.next.has(key)) branch.next.set(key, {});
    branch = branch.next.get(key) as Branch;
  }
  branch.by = by;
}

/** The longest match from each place, going on after it. */
function spansIn(pieces: readonly Piece[], root: Branch): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < pieces.length; start++) {
    const { from } = pieces[start] as Piece;
    let found: Span | undefined;
    for (let at = start, branch: Branch | undefined = root; branch && at < pieces.length; at++) {
      const { key, to } = pieces[at] as Piece;
      branch = branch.next?.get(key);
      if (branch?.by !== undefined) [found, start] = [{ from, to, by: branch.by }, at];
    }
    if (found) spans.push(found);
  }
  return spans;
}

function copiesIn(text: string, [words, by]: Swap): Span[] {
  const spans: Span[] = [];
  for (let from = text.indexOf(words); from >= 0; from = text.indexOf(words, from + words.length))
    spans.push({ from, to: from + words.length, by });
  return spans;
}
