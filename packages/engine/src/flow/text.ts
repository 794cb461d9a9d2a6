/** A text by language. A plain string in a file is the text of the flow's first language, whose key comes first. */
export type Text = Readonly<Record<string, string>>;

/** The text in `language`, else in its base language (`es` for `es-AR`), else the first one written. */
export function localize(text: Text, language: string): string {
  return translation(text, language) ?? Object.values(text)[0] ?? "";
}

/** Like `localize`, with no fallback to another language. */
export function translation(text: Text, language: string): string | undefined {
  const key = matchLanguage(Object.keys(text), language);
  return key === undefined ? undefined : text[key];
}

/** The offered language that best serves a speaker of `wanted`. */
export function matchLanguage(offered: readonly string[], wanted: string): string | undefined {
  if (offered.includes(wanted)) return wanted;
  const base = (tag: string) => tag.toLowerCase().split(/[-_]/)[0];
  return (
    offered.find((tag) => tag.toLowerCase() === wanted.toLowerCase()) ??
    offered.find((tag) => base(tag) === base(wanted))
  );
}
