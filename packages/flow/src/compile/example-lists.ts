import { distance } from "fastest-levenshtein";
import { francAll } from "franc-min";
import { data as ALPHABETS } from "franc-min/data.js";
import { expressions as SCRIPTS } from "franc-min/expressions.js";
import { FEWEST_EXAMPLES, plainWords } from "#engine";
import type { Place } from "../findings/finding.ts";
import type { Report } from "../findings/report.ts";

/** The messages under one key of examples.yaml. */
export interface ExampleList {
  /** As a person would point to it, such as `location.indoor`. */
  readonly name: string;
  readonly at: Place;
  readonly messages: readonly { readonly text: string; readonly at: Place }[];
}

/** Of its length, how much a message must differ from another to teach something new. */
const LEAST_DIFFERENCE = 0.2;
const COMPARED_LENGTH = 200;
/** In characters. Less text does not show its language, and more shows it no better. */
const SAMPLE = { least: 100, most: 500 };
/** Where the likeliest language scores one. Slang and neighbouring languages keep the right one from always leading. */
const PLAUSIBLE = 0.85;

/** Leaves out a message that stands in two lists which `clash`, and names both. */
export function withoutContradictions<List extends ExampleList>(
  lists: readonly List[],
  clash: (a: List, b: List) => boolean,
  report: Report,
): List[] {
  const holders = new Map<string, Set<List>>();
  const keyed = lists.map((list) => list.messages.map((message) => ({ message, words: keyOf(message.text) })));
  for (const [index, list] of lists.entries()) {
    for (const { words } of keyed[index] ?? []) holders.set(words, (holders.get(words) ?? new Set()).add(list));
  }
  return lists.map((list, index) => {
    const seen = new Set<string>();
    const messages = (keyed[index] ?? []).flatMap(({ message, words }) => {
      const other = [...(holders.get(words) ?? [])].find((each) => each !== list && clash(list, each));
      if (other) report.add("ignored-example/contradiction", message.at, { other: other.name });
      const isKept = !other && !seen.has(words);
      seen.add(words);
      return isKept ? [message] : [];
    });
    return { ...list, messages };
  });
}

/** A message of emojis alone has no words. */
const keyOf = (text: string) => plainWords(text) || text;

/** A long list that says one thing over and over is cut to the few that differ, and then fits no reader. */
export function withoutRepeats<List extends ExampleList>(list: List, report: Report): List {
  const distinct: { words: string; message: List["messages"][number] }[] = [];
  for (const message of list.messages) {
    const words = keyOf(message.text).slice(0, COMPARED_LENGTH);
    const differs = (other: string) => distance(words, other) > LEAST_DIFFERENCE * Math.max(words.length, other.length);
    if (distinct.every((each) => differs(each.words))) distinct.push({ words, message });
    if (distinct.length === FEWEST_EXAMPLES) return list;
  }
  if (list.messages.length < FEWEST_EXAMPLES) return list;
  report.add("ignored-example/alike", list.at, { name: list.name, count: FEWEST_EXAMPLES });
  return { ...list, messages: distinct.map(({ message }) => message) };
}

const languageOf = (code: string) => new Intl.Locale(code).language;

/** Those that can be recognised: the ones that share an alphabet, and the ones that have a script to themselves. */
const RECOGNISED = new Set(
  [...Object.values(ALPHABETS).flatMap(Object.keys), ...Object.keys(SCRIPTS).filter((key) => !(key in ALPHABETS))].map(
    languageOf,
  ),
);

/** Leaves out a list that is in none of the flow's languages. A reader would tell it from the others by that alone. */
export function inLanguages<List extends ExampleList>(list: List, tags: readonly string[], report: Report): List {
  const languages = tags.map((tag) => tag.split("-")[0]?.toLowerCase() ?? tag);
  const all = list.messages.map(({ text }) => text);
  const step = Math.ceil(all.join(" ").length / SAMPLE.most);
  const sample = all.filter((_, at) => at % step === 0).join(" ");
  if (all.length < FEWEST_EXAMPLES || sample.length < SAMPLE.least) return list;
  if (!languages.every((language) => RECOGNISED.has(language))) return list;
  const likely = francAll(sample).filter(([, score]) => score >= PLAUSIBLE);
  if (likely.some(([code]) => code === "und" || languages.includes(languageOf(code)))) return list;
  report.add("ignored-example/other-language", list.at, { name: list.name, names: [...tags] });
  return { ...list, messages: [] };
}
