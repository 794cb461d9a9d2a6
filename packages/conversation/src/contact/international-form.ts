// The smaller metadata knows little more than lengths, and would pass a number that lacks its area code.
import { type CountryCode, parsePhoneNumberFromString } from "libphonenumber-js/max";
import { latinDigits } from "#text";

/** Mexico dropped the 1 before mobile numbers in 2019. People still write it. */
const OLD_MEXICAN_MOBILE = /^\+521(\d{10})/;

/** A typed number as +5491155550100, with any extension. Undefined unless its country has such a number. */
export function internationalForm(typed: string, country?: CountryCode): string | undefined {
  const read = parsePhoneNumberFromString(latinDigits(typed), country);
  if (!read) return undefined;
  const form = read.getURI().slice("tel:".length).replace(OLD_MEXICAN_MOBILE, "+52$1");
  return parsePhoneNumberFromString(form)?.isValid() ? form : undefined;
}

/** An international form as (+54) 9 11 5555 0100, which a spreadsheet takes for text. Anything else stays as it is. */
export function bracketedForm(phone: string): string {
  const read = /^\+\d+(;ext=\d+)?$/.test(phone) ? parsePhoneNumberFromString(phone) : undefined;
  if (!read) return phone;
  const code = `+${read.countryCallingCode}`;
  // Formatting may drop a prefix of a number that is not valid.
  return read.isValid() ? read.formatInternational().replace(code, `(${code})`) : phone.replace(code, `(${code}) `);
}
