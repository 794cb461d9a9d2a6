import type { Option } from "../kit/index.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Regions that have a name and a code, and no phone numbers. */
const NOT_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

const byLabel = (options: Option[], language: string) => options.sort(([, a], [, b]) => a.localeCompare(b, language));

export function countries(language: string): Option[] {
  const names = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  // A code that was withdrawn, such as DD, is an alias of another.
  const isCurrent = (code: string) => new Intl.Locale(`und-${code}`).region === code && !NOT_COUNTRIES.includes(code);
  const named = codes.filter((code) => names.of(code) && isCurrent(code));
  return byLabel(
    named.map((code) => [code, names.of(code) ?? code]),
    language,
  );
}

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** This device's comes first, since it is most likely the shop's. */
export function timeZones(): Option[] {
  const zones = new Set([deviceZone(), ...Intl.supportedValuesOf("timeZone")]);
  return [...zones].map((zone) => [zone, zone.replaceAll("_", " ")]);
}
