import { storable } from "./storable.ts";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
/** In a script without spaces, any character may begin a word. */
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

/** A word is filed under its beginnings of these lengths, so that a part of it finds it. */
const STEMS = [3, 5, 8];

/** Text without case or accents, and with a space before each word, which ties a match to the start of one. */
export function fold(text: string): string {
  return storable(text)
    .normalize("NFKD")
    .toUpperCase()
    .toLowerCase()
    .replaceAll("ς", "σ")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”«»]/g, '"')
    .replace(WORD, " $&")
    .replace(/\s+/g, " ");
}

/** Every term that a folded text is filed under. */
export const termsOf = (folded: string) => new Set([...new Set(folded.match(WORD))].flatMap(stemsOf));

/** For each word of a folded query, the narrowest term that all its matches are filed under. Longest word first. */
export function leadsOf(folded: string): number[] {
  const words = [...new Set(folded.match(WORD))].sort((a, b) => b.length - a.length);
  return words.flatMap((word) => stemsOf(word).slice(-1));
}

const stemsOf = (word: string) => STEMS.filter((size) => size <= word.length).map((size) => hash(word.slice(0, size)));

/** FNV-1a. A term is a number, so that its table spells out no word. Two words may share one: a match is checked. */
function hash(stem: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < stem.length; at++) value = Math.imul(value ^ stem.charCodeAt(at), 0x01000193);
  return value;
}
