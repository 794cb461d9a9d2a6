import { orUndefined } from "#unsent";

export function languageName(tag: string, language: string): string {
  return orUndefined(() => new Intl.DisplayNames(language, { type: "language" }).of(tag.replaceAll("_", "-"))) ?? tag;
}
