import { ENGLISH } from "./english.ts";
import { outcomeInWords } from "./outcome-in-words.ts";
import { SPANISH, SPANISH_TITLES } from "./spanish.ts";

export type Code = keyof typeof ENGLISH;
export type FindingCode = Exclude<Code, `part/${string}`>;

type Param = string | number | readonly string[] | Words;

/** A message as data, in no language yet. */
export interface Words<C extends Code = Code> {
  readonly code: C;
  readonly params: Readonly<Record<string, Param>>;
}

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string} ${string}` ? never : Name) | NamesIn<Rest>
  : never;

/** The parameters that a code's message and hint name. A call that lacks one does not compile. */
export type Params<C extends Code> = Readonly<Record<NamesIn<(typeof ENGLISH)[C][number]>, Param>>;
export type ParamArgs<C extends Code, More extends unknown[] = []> =
  object extends Params<C> ? [params?: object, ...More] : [params: Params<C>, ...More];

export function words<C extends Code>(code: C, ...[given]: ParamArgs<C>): Words<C> {
  const texts = ENGLISH[code].join();
  const params = Object.entries(given ?? {}).map(([name, value]) => [
    name,
    texts.includes(`"{${name}}"`) ? clip(String(value)) : value,
  ]);
  return { code, params: Object.fromEntries(params) };
}

const CATALOGUES: Record<Language, Record<Code, readonly string[]>> = { en: ENGLISH, es: SPANISH };

export const LANGUAGES = ["en", "es"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A newer server may send a code that this catalogue lacks. */
export const isKnownCode = (code: string): code is Code => Object.hasOwn(ENGLISH, code);

/** Gives words for a parameter that names a part of the flow. */
type Label = (words: Words, name: string) => string | undefined;

function render(what: Words, language: Language, label?: Label): { message: string; hint: string | undefined } {
  function show(name: string): string {
    const param = what.params[name] ?? "";
    if (typeof param === "object" && "code" in param) return render(param, language, label).message;
    const text = typeof param === "object" ? param.join(", ") : String(param);
    if (what.code === "part/shop-unanswered") return outcomeInWords(text, language);
    const title = name === "title" && language === "es" ? SPANISH_TITLES.get(text) : undefined;
    return label?.(what, name) ?? title ?? text;
  }
  const [message = "", hint] = CATALOGUES[language][what.code].map((text) =>
    text.replace(/\{(\w+)\}/g, (_, name) => show(name)),
  );
  return { message, hint };
}

/** A finding, or any other cause, with its line if it has one. */
export interface Cause extends Words {
  readonly line?: number;
  readonly advice?: Words;
}

export function renderCause(cause: Cause, language: Language = "en", label?: Label) {
  const { message, hint } = render(cause, language, label);
  return { message, hint: hint ?? (cause.advice && render(cause.advice, language, label).message) };
}

export function renderCauses(causes: readonly Cause[], language: Language = "en"): string {
  const texts = causes.map(({ line, ...cause }) => {
    const what = Object.values(renderCause(cause, language)).filter(Boolean).join(" ");
    return line === undefined ? what : render(words("part/on-line", { line, what }), language).message;
  });
  return texts.join(" ");
}

const clip = (text: string) => (text.length > 60 ? `${text.slice(0, 60)}…` : text);
