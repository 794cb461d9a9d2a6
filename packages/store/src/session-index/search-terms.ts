import { createHmac } from "node:crypto";
import { latinDigits } from "#text";
import { storable } from "./storable.ts";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
/** In a script without spaces, any character may begin a word. */
const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}])+`, "gu");

/** A word is filed under its beginnings of these lengths, so that a part of it finds it. */
const PREFIX_LENGTHS = [3, 5, 8];

/** Text without case or accents, and with a space before each word, which ties a match to the start of one. */
export function foldForSearch(text: string): string {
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

export const termsOf = (folded: string) => new Set([...new Set(folded.match(WORD))].flatMap(prefixTerms));

/** A phone number is filed under each run of this many of its digits, so that a part of it finds it. */
const [SHORT_RUN, LONG_RUN] = [4, 6];
/** The last digits of a phone number are the same with any prefix. */
const PHONE_END = 8;
/** With its country's code, a phone number has no more. */
const LONGEST_PHONE = 15;

const runsOf = (digits: string, size: number) =>
  Array.from({ length: digits.length - size + 1 }, (_, at) => digits.slice(at, at + size));

/** A number that stands by itself in a sentence, however its digits are grouped. */
const NUMBER = /(?<![^\s¿¡:"“«])[(+]{0,2}\d(?:[\s()./\p{Pd}−]{0,3}\d){3,}(?=[)?!.,;:…"”»]*(?:\s|$))/gu;

/** The digits of a phone number, without any extension. Empty for any other text. */
const digitsOf = (text: string) =>
  /^([\d\s()+./\p{Pd}−]+)(?:[,;]?\s?(?:ext|int|ramal|anexo|x|#)\D{0,8}\d{1,6})?$/iu
    .exec(latinDigits(text))?.[1]
    ?.replace(/\D/g, "") ?? "";
/** What lies between spaces, folded, without the punctuation that a sentence puts around it. */
const piecesOf = (text: string) =>
  text
    .split(/\s+/)
    .flatMap(
      (piece) => foldForSearch(/[^¿¡?!.,;:…"'“”«»()[\]*](.*[^¿¡?!.,;:…"'“”«»()[\]*])?/.exec(piece)?.[0] ?? piece) || [],
    );
const blind = (key: string, word: string) => createHmac("sha256", key).update(word).digest("hex").slice(0, 16);

/** Words that find a sensitive value for whoever knows it, and tell nothing without the key. */
export function blindIndexWords(key: string, value: string): string[] {
  const digits = digitsOf(value).slice(-LONGEST_PHONE);
  const runs = [SHORT_RUN, LONG_RUN].flatMap((size) => runsOf(digits, size));
  return [...runs, ...(digits.length >= LONG_RUN ? [] : piecesOf(value))].map((word) => blind(key, word));
}

/** A search's parts, each with the folded spellings of which a session must hold one. */
export function parseSearch(query: string, key: string | undefined): string[][] {
  const spellings = (plain: string, word: string) => [plain, ...(key ? [` ${blind(key, word)}`] : [])];
  function partsOfNumber(number: string) {
    const digits = digitsOf(number).slice(-PHONE_END);
    const runs = runsOf(digits, digits.length >= LONG_RUN ? LONG_RUN : SHORT_RUN);
    return runs.map((run) => spellings(foldForSearch(number), run));
  }
  if (digitsOf(query).length >= SHORT_RUN) return partsOfNumber(query);
  const numbers = query.match(NUMBER) ?? [];
  // A number leaves its punctuation behind.
  const words = piecesOf(query.replace(NUMBER, " ")).filter((piece) => numbers.length === 0 || piece.match(WORD));
  return [
    ...numbers.flatMap(partsOfNumber),
    ...words.sort((a, b) => b.length - a.length).map((piece) => spellings(piece, piece)),
  ];
}

/** The narrowest term that all the matches of a spelling are filed under, unless it is too short to have one. */
export const narrowestTerm = (spelling: string) =>
  (spelling.match(WORD) ?? ([] as string[]))
    .sort((a, b) => b.length - a.length)
    .flatMap((word) => prefixTerms(word).slice(-1))[0];

const prefixTerms = (word: string) =>
  PREFIX_LENGTHS.filter((size) => size <= word.length).map((size) => hash(word.slice(0, size)));

/** FNV-1a. A term is a number, so that its table spells out no word. Two words may share one: a match is checked. */
function hash(prefix: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < prefix.length; at++) value = Math.imul(value ^ prefix.charCodeAt(at), 0x01000193);
  return value;
}
