import { stringsFor } from "../strings.ts";

// A tree is drawn in one go from its root, so two widgets on a page never see each other's language.
let language = "en";
let strings = stringsFor(language);

/** Called by the root of a tree, before its children are drawn. */
export function provideLanguage(next: string): void {
  if (next !== language) strings = stringsFor(next);
  language = next;
}

export const useLanguage = () => language;
export const useStrings = () => strings;
