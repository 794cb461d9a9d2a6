/** A run of digits as people group a phone number, and an address. Both are shapes, and neither says what a text means. */
const PHONE = /(?<![\p{L}\d])\+?\(?\d(?:[ \u00A0().\u2010-\u2015-]{0,3}\d){6,}/gu;
const EMAIL = /(?<![\p{L}\p{N}._%+-])[\p{L}\p{N}._%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[\p{L}\p{N}-]{1,63}){1,8}/gu;
/** A date, a span of years, and an amount in thousands. */
const NO_PHONE = /^(\d{4}[.-]\d\d[.-]\d\d|\d\d?[.-]\d\d?[.-]\d{4}|(19|20)\d\d ?- ?(19|20)\d\d|\d{1,2}(\.\d{3}){2})$/;

/** The phone numbers and email addresses that stand in a text, whatever was asked. */
export function strayContacts(text: string): { format: "email" | "phone"; words: string }[] {
  const emails = ((text.includes("@") && text.match(EMAIL)) || []).map((words) => ({
    format: "email" as const,
    words,
  }));
  const phones = (text.match(PHONE) ?? []).filter((words) => !NO_PHONE.test(words));
  return [...emails, ...phones.map((words) => ({ format: "phone" as const, words }))];
}
