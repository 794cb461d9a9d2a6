import { useMemo } from "react";
import { currencyOptions, languageName, type Option, Select, useLanguage, useTenant } from "../kit/index.ts";
import { countries, timeZones } from "./choices.ts";
import type { InputProps } from "./input-props.ts";
import { useSettingsStrings } from "./strings.ts";

/** Offered until a flow says which it speaks. */
const USUAL_LANGUAGES = ["es", "en", "pt"];

/** Its first option sets nothing, and the placeholder says what then holds. */
export function ChoiceInput({ box, form, placeholder = "", ...rest }: InputProps) {
  const t = useSettingsStrings();
  const language = useLanguage();
  const { languages } = useTenant();
  const options = useMemo((): Option[] => {
    switch (box.id) {
      case "language":
        return (languages.length > 0 ? languages : USUAL_LANGUAGES).map((code) => [code, languageName(code, language)]);
      case "country":
        return countries(language);
      case "timezone":
        return timeZones();
      case "catalogue.currency":
        return currencyOptions(language);
      case "theme.scheme":
        return Object.entries(t.schemes);
      default:
        return Object.entries(t.positions);
    }
  }, [box.id, language, languages, t]);
  const value = form.textIn(box);
  // A file may spell a value in a way that this browser does not list.
  const unlisted: Option[] = value && !options.some(([code]) => code === value) ? [[value, value]] : [];
  return (
    <Select
      {...rest}
      value={value}
      options={[["", placeholder], ...unlisted, ...options]}
      onPick={(picked) => form.type(box, picked)}
    />
  );
}
