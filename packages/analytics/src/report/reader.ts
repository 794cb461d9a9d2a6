import { countryOf, languageFor, type StorePorts, type Tenant } from "#conversation";
import { matchLanguage } from "#text";
import { REPORT_LANGUAGES } from "./words.ts";

/** The language of a report, which is the reader's or else the shop's, and the locale of its numbers and dates. */
export async function readerOf({ compiled }: StorePorts, tenant: Tenant, wanted = "") {
  const live = await compiled.live(tenant.name);
  const language =
    matchLanguage(REPORT_LANGUAGES, wanted) ?? matchLanguage(REPORT_LANGUAGES, languageFor(tenant, live)) ?? "en";
  // Spanish has a decimal point in Mexico, and a comma in Argentina. An English reader may be anywhere.
  const country = language === "en" ? undefined : countryOf(tenant.settings, live.flow);
  return { language, locale: country ? `${language}-${country}` : language };
}

export type Reader = Awaited<ReturnType<typeof readerOf>>;
