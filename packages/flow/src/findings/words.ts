import { ENGLISH } from "./english.ts";

export type Code = keyof typeof ENGLISH;
export type Problem = Exclude<Code, `part/${string}`>;

type Param = string | number | readonly string[] | Words;

/** Something to say, as data, in no language yet. */
export interface Words<C extends Code = Code> {
  readonly code: C;
  readonly params: Readonly<Record<string, Param>>;
}

type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? (Name extends `${string} ${string}` ? never : Name) | NamesIn<Rest>
  : never;

/** The parameters that a code's message and hint name. A call that lacks one does not compile. */
export type Params<C extends Code> = Readonly<Record<NamesIn<(typeof ENGLISH)[C][number]>, Param>>;
export type Given<C extends Code, More extends unknown[] = []> =
  object extends Params<C> ? [params?: object, ...More] : [params: Params<C>, ...More];

export function words<C extends Code>(code: C, ...[given]: Given<C>): Words<C> {
  const texts = ENGLISH[code].join();
  const params = Object.entries(given ?? {}).map(([name, value]) => [
    name,
    texts.includes(`"{${name}}"`) ? clip(String(value)) : value,
  ]);
  return { code, params: Object.fromEntries(params) };
}

export function inWords({ code, params }: Words): { message: string; hint: string | undefined } {
  const [message = "", hint] = ENGLISH[code].map((text) => text.replace(/\{(\w+)\}/g, (_, name) => show(params[name])));
  return { message, hint };
}

function show(param: Param = ""): string {
  if (typeof param !== "object") return String(param);
  return "code" in param ? inWords(param).message : param.join(", ");
}

const clip = (text: string) => (text.length > 60 ? `${text.slice(0, 60)}…` : text);

export const quote = (text: string) => `"${clip(text)}"`;
