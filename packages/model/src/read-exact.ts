import { type Field, labelledAnswers, sameValue } from "#engine";
import type { Value } from "#protocol";
import { fold } from "./excerpt.ts";
import { numeralIn } from "./numeral.ts";
import type { ReadRequest, ReadResult } from "./port.ts";
import { validate } from "./validate.ts";

/** The reading of a whole message that is one of the question's own answers, as if it had been tapped. */
export function readExact(request: ReadRequest): ReadResult | undefined {
  const field = request.asked && request.version.flow.fields.get(request.asked.field);
  const value = field ? answerOf(request, field) : undefined;
  if (!field || value === undefined) return undefined;
  const candidate = { route: "diagnose", updates: [{ field: field.name, value, quote: request.text }] };
  const checked = validate(candidate, request, { fields: [field], faqs: [], products: [] });
  return { ...checked, raw: null, prompt: null, calls: 0, tokens: { input: 0, output: 0 } };
}

function answerOf({ version, language, text, asked }: ReadRequest, field: Field): Value | undefined {
  const typed = keyOf(text);
  const [first, ...others] = labelledAnswers(version.flow, language, field).filter(
    ({ label }) => typed !== "" && keyOf(label) === typed,
  );
  if (first) return others.every(({ value }) => sameValue(value, first.value)) ? first.value : undefined;
  if (asked?.suggested !== undefined) {
    const [yes] = labelledAnswers(version.flow, language, { ...field, type: "boolean" });
    if (yes && keyOf(yes.label) === typed) return asked.suggested;
  }
  return field.type === "number" ? numeralIn(language, bare(text)) : undefined;
}

/** Folding drops every space, and "1 2" is not the option "12". */
const keyOf = (text: string) => fold(bare(text).replace(/(?<=\d)\s+(?=\d)/g, "_"));

const CLOSING = /[\s\p{Cf}\p{Terminal_Punctuation}…]/u;

/** Without closing punctuation, and without the marks that Spanish opens it with. */
function bare(text: string): string {
  let end = text.length;
  while (end > 0 && CLOSING.test(text.charAt(end - 1))) end--;
  return text.slice(0, end).replace(/^[\s\p{Cf}¡¿]+/u, "");
}
