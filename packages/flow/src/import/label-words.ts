import { comparable, PHRASES } from "#engine";

/** What diagrams write for these, in the languages of the stock phrases. */
const WORDS = {
  yes: [...Object.values(PHRASES.yes), "y", "s", "true", "verdadero", "verdadeiro"],
  no: [...Object.values(PHRASES.no), "n", "false", "falso"],
  unsure: [...Object.values(PHRASES.unsure), "don't know", "not sure", "unsure", "no lo sé"],
  start: ["start", "begin", "inicio", "comienzo", "começo"],
  end: ["end", "stop", "finish", "fin", "fim", "final"],
};

const keyOf = (text: string) => comparable(text).replace(/[^\p{L}\p{N}]/gu, "");
const MEANINGS = new Map(
  Object.entries(WORDS).flatMap(([meaning, words]) => words.map((word) => [keyOf(word), meaning])),
);

/** What a whole label says, whatever its case, accents and marks. */
export const meaningOf = (label: string) => MEANINGS.get(keyOf(label)) as keyof typeof WORDS | undefined;

/** By how the diagram writes "yes". */
export const languageOf = (labels: readonly string[]) =>
  Object.entries(PHRASES.yes).find(([, yes]) => labels.some((label) => keyOf(label) === keyOf(yes)))?.[0];
