import { expect, it } from "vitest";
import { readNumber, writeNumber } from "./number.ts";

it.each([
  ["2,5", "en", 2.5],
  ["2.5", "es", 2.5],
  [" −3 ", "en", -3],
  ["１２", "en", 12],
  ["0.125", "es", 0.125],
  ["1,500", "es", 1.5],
  ["1.500", "en", 1.5],
])("reads %s in %s as %d", (typed, language, value) => expect(readNumber(typed, language)).toBe(value));

it.each([
  ["1.500", "es"],
  ["1,500", "en"],
  ["1.234,5", "pt"],
  ["0x10", "en"],
  ["12 m", "en"],
  ["", "en"],
])("does not guess at %s in %s", (typed, language) => expect(readNumber(typed, language)).toBeUndefined());

it.each(["en", "es", "pt", "not a language"])("reads back what it writes in %s", (language) => {
  for (const value of [1.234, -12_345.5, 0]) expect(readNumber(writeNumber(value, language), language)).toBe(value);
});
