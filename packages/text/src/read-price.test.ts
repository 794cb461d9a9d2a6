import { expect, it } from "vitest";
import { readPrice } from "./read-price.ts";

it.each([
  ["8.500", "es", [8500]],
  ["$ 8.500,50", "es", [8500.5]],
  ["18,5 €", "es", [18.5]],
  ["18.50", "es", [18.5]],
  ["US$1,299.99", "en", [1299.99]],
  ["8,500 ARS", "en", [8500]],
  ["8,500", "es", [8.5, 8500]],
  ["8.2640", "en", [8.264]],
  ["20 mil", "es", []],
  ["10%", "en", []],
  ["-5", "en", []],
  ["", "en", []],
])("reads the price %j in %s as %j", (typed, language, amounts) => expect(readPrice(typed, language)).toEqual(amounts));
