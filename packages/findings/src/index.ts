export { outcomeInWords } from "./outcome-in-words.ts";
export {
  type Cause,
  type FindingCode,
  isKnownCode,
  LANGUAGES,
  type Language,
  type ParamArgs,
  type Params,
  renderCause,
  renderCauses,
  type Words,
  words,
} from "./words.ts";
