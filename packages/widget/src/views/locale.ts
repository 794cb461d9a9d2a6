import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { stringsFor } from "../strings.ts";

export const localeOf = (language: string) => ({ language, strings: stringsFor(language) });

export const Locale = createContext(localeOf("en"));

export const useLanguage = () => useContext(Locale).language;
export const useStrings = () => useContext(Locale).strings;
