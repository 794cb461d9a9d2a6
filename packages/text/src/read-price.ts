import { readNumber } from "./numerals.ts";

/** A currency's sign or code: "$", "US$", "R$", "€", "ARS" or "S/". */
const CURRENCY = /^(\p{L}{0,3} ?\p{Sc}|[A-Z]{3}|S\/\.?)\s*|\s*(\p{Sc}|(?!MIL)[A-Z]{3})$/gu;

/** The amounts that a typed price may be, as `readNumber` has them: none if it is no price, and two if it is in doubt. */
export const readPrice = (typed: string, language: string) =>
  readNumber(typed.trim().replace(CURRENCY, ""), language).filter((amount) => amount >= 0);
