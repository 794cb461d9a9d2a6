export {
  type Cause,
  type Code,
  type Given,
  inOneText,
  isKnown,
  LANGUAGES,
  type Language,
  type Param,
  type Problem,
  told,
  type Words,
  words,
} from "./words.ts";
