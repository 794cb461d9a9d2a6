import { matchLanguage } from "#text";
import { type Data, dictOf, getIn, isDict, type Path, textOf } from "../data.ts";
import { languagesOf, MAIN, nodesOf, operandsOf, type Project } from "../project.ts";
import { cleanText } from "../yaml/emit.ts";
import { TEXT_KEYS } from "./kinds.ts";

type Languages = readonly [string, ...string[]];

const keyFor = (text: Data | undefined, languages: Languages, language: string) =>
  matchLanguage(
    [...dictOf(text).keys()].filter((tag) => tag === language || !languages.includes(tag)),
    language,
  ) ?? language;

/** A text in one language, and in no other. A plain one is in the flow's first. */
export function textIn(text: Data | undefined, languages: Languages, language: string): string {
  if (isDict(text)) return textOf(text.get(keyFor(text, languages, language))) ?? "";
  return language === languages[0] ? (textOf(text) ?? "") : "";
}

/** A text in the language that is nearest to the reader's, or else in any. */
export function shownIn(text: Data | undefined, reader: string): string {
  const tags = [...dictOf(text).keys()];
  return textOf(isDict(text) ? text.get(matchLanguage(tags, reader) ?? tags[0] ?? "") : text)?.trim() ?? "";
}

/** Sets a text in one language. Undefined once it is empty in every language. */
export function withText(
  text: Data | undefined,
  languages: Languages,
  language: string,
  typed: string,
): Data | undefined {
  const words = cleanText(typed);
  if (!isDict(text) && language === languages[0]) return words || undefined;
  const all = new Map(isDict(text) ? text : text ? [[languages[0], text]] : []);
  if (words) all.set(keyFor(text, languages, language), words);
  else all.delete(keyFor(text, languages, language));
  return all.size > 0 ? all : undefined;
}

/** Words that an edit has to write into a flow. */
export const STOCK = {
  true: { en: "Yes", es: "Sí", pt: "Sim" },
  false: { en: "No", es: "No", pt: "Não" },
  unsure: { en: "I don't know", es: "No sé", pt: "Não sei" },
  other: { en: "Something else", es: "Otra cosa", pt: "Outra coisa" },
  month: { en: "Month", es: "Mes", pt: "Mês" },
  solved: { en: "Glad that it worked.", es: "¡Qué bueno que funcionó!", pt: "Que bom que funcionou!" },
  person: { en: "Needs a person", es: "Necesita a una persona", pt: "Precisa de uma pessoa" },
};

export function stockIn(name: keyof typeof STOCK, language: string): string {
  const words: Record<string, string> = STOCK[name];
  return words[matchLanguage(Object.keys(words), language) ?? "en"] ?? "";
}

export function stockText(project: Project, name: keyof typeof STOCK): Data {
  const languages = languagesOf(project);
  return languages.length === 1
    ? stockIn(name, languages[0])
    : new Map(languages.map((tag) => [tag, stockIn(name, tag)]));
}

/** An option is its label alone, or has a `label` among other keys. */
export const isLongOption = (option: Data | undefined) =>
  ["label", "means", "image"].some((key) => dictOf(option).has(key));

const labelPathOf = (project: Project, option: Path): Path =>
  isLongOption(getIn(project, option)) ? [...option, "label"] : option;

/** Where every text that customers read is written. */
export function shownTextsOf(project: Project): Path[] {
  const under = (path: Path, ...keys: string[]) => keys.map((key) => [...path, key]);
  const all = (path: Path) => under(path, ...dictOf(getIn(project, path)).keys());
  return [
    ...under([MAIN], "name", "greeting"),
    [MAIN, "handoff", "text"],
    ...[...nodesOf(project).values()].flatMap(({ path }) => under(path, ...TEXT_KEYS, "help", "label", "alt")),
    ...[...operandsOf(project).values()].flatMap(({ path }) => [
      ...under(path, "label", "question", "unit"),
      ...all([...path, "values"]).map((option) => labelPathOf(project, option)),
    ]),
    ...all([MAIN, "phrases"]),
  ].filter((path) => getIn(project, path));
}
