export { pictureAddress, webAddress } from "./address.ts";
export { comparable, isSameLabel } from "./comparable.ts";
export { packLines, workedOut } from "./dose-lines.ts";
export { durationInWords, TIME_UNITS } from "./duration.ts";
export { matchLanguage } from "./languages.ts";
export {
  asWritten,
  type Block,
  CODE,
  escapeMarkup,
  linksIn,
  parseMarkup,
  type Span,
  wordsOf,
} from "./markup.ts";
export { monthAfter, monthInWords, monthOfYearInWords } from "./month.ts";
export { decimalMarkOf, latinDigits, numberIn, readFraction, readNumber, writeNumber } from "./numerals.ts";
export { oneLine, printable } from "./one-line.ts";
export { hasNumberInWords, inPackUnit, packSizeIn, readLabel, sureNumber } from "./pack-size.ts";
export { readMeasure } from "./read-measure.ts";
export { readPrice } from "./read-price.ts";
export { shareInWords } from "./share-in-words.ts";
export { escapeFormula, unescapeFormula } from "./spreadsheet-formula.ts";
export {
  areSameKind,
  commonUnitsLike,
  inUnit,
  isWeightOrVolume,
  type Measure,
  type Unit,
  type Units,
  unitNamed,
} from "./units.ts";
