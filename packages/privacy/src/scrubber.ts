/** Words to hide, and what stands in their place. */
export type Swap = readonly [words: string, by: string];

/** Longer words are matched to the letter, since a pattern's size is bounded. */
const LONGEST_PATTERN = 300;

/** Replaces known words wherever they stand whole, in any case and spacing. It reads no meaning into a text. */
export function scrubber(swaps: readonly Swap[]): (text: string) => string {
  const all = [...new Map(swaps.map(([words, by]) => [words.trim().normalize(), by]))]
    .filter(([words]) => words !== "")
    .sort(([a], [b]) => b.length - a.length);
  if (all.length === 0) return (text) => text;
  const long = all.filter(([words]) => words.length > LONGEST_PATTERN);
  const short = all.slice(long.length);
  // One pass, so that no stand-in is itself replaced.
  const pattern = new RegExp(short.map(([words]) => `(${patternOf(words)})`).join("|") || "(?!)", "giu");
  return (text) => {
    const plain = text.normalize();
    const scrubbed = long
      .reduce((rest, [words, by]) => rest.replaceAll(words, () => by), plain)
      .replace(pattern, (_, ...groups) => short[groups.findIndex((group) => group !== undefined)]?.[1] ?? "");
    return scrubbed === plain ? text : scrubbed;
  };
}

function patternOf(words: string): string {
  const digits = words.replace(/\D/g, "");
  // A long number is the same number however it is grouped.
  if (digits.length >= 6 && /^[\d\s()+.-]+$/.test(words)) return `\\+?\\(?${[...digits].join("[\\s().-]{0,3}")}`;
  const body = words.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const [before, after] = [kinOf(words.at(0)), kinOf(words.at(-1))];
  return `${before && `(?<!${before})`}${body}${after && `(?!${after})`}`;
}

/** What would make a longer word of it. Scripts that are written without spaces have no such thing. */
function kinOf(character = ""): string {
  return (
    ["\\d", "[\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}]"].find((kin) => new RegExp(kin, "u").test(character)) ?? ""
  );
}
