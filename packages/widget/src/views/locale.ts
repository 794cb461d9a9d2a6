import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Profile } from "#protocol";
import { stringsFor } from "../strings.ts";

export const localeOf = (language: string, profile?: Profile) => ({
  language,
  strings: stringsFor(language, profile?.language === language ? profile.phrases : undefined),
});

export const Locale = createContext(localeOf("en"));

export const useLanguage = () => useContext(Locale).language;
export const useStrings = () => useContext(Locale).strings;
