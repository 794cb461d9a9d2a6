import { type ChoiceField, type Flow, localize, matchLanguage } from "#engine";
import { examplesOf, sentencesOf } from "./flow-texts.ts";
import { CHOICE_EXAMPLES, fill, oneLine } from "./prompts.ts";

const EXAMPLES_PER_VALUE = 2;
const LONGEST_TEXT = 160;

/** The answer for a message that says nothing of the field, which none of its values may share. */
export const absentFrom = ({ values }: ChoiceField) => (values.has("unknown") ? "not mentioned" : "unknown");

/**
 * The fixed part of the prompt that chooses among `values`, made of the flow's own words. It is the same in every
 * language, so that one cached state serves them all.
 */
export function choiceValues(flow: Flow, field: ChoiceField, values: readonly string[]): Record<string, string> {
  const [language] = flow.languages;
  // Small models know English best, so the definitions are in English where the flow has them.
  const plainest = matchLanguage(flow.languages, "en") ?? language;
  const label = (value: string) => localize(field.values.get(value)?.label ?? {}, language).toLowerCase();
  const all = examplesOf(flow);
  const absent = absentFrom(field);

  const definitions = values.map((value) => {
    const { label = {}, means } = field.values.get(value) ?? {};
    return [[label, means].flatMap((text) => (text ? [localize(text, plainest)] : [])).join(": "), value];
  });
  const examples = Array.from({ length: EXAMPLES_PER_VALUE }, (_, round) =>
    values.flatMap((value) => {
      const example = all.filter((each) => each.field === field.name && each.value === value)[round];
      return example ? [[example.text, value]] : [];
    }),
  );
  const stock = matchLanguage(Object.keys(CHOICE_EXAMPLES.contrasts), language) ?? "en";
  const contrasts = (CHOICE_EXAMPLES.contrasts[stock] ?? []).map((template, index) => {
    const [a = "", b = ""] = index === 0 ? values : values.toReversed();
    return [fill(template, { a: label(a), b: label(b) }), b];
  });
  const elsewhere = [...flow.fields.values()]
    .filter((other) => other !== field && !other.onlyWhenAsked)
    .map(
      (other) => all.find((each) => each.field === other.name)?.text ?? localize(other.label, language).toLowerCase(),
    )
    .map((text) => [text, absent]);

  const lines = [
    definitions,
    [[localize(CHOICE_EXAMPLES.unknown, language), absent]],
    examples[0] ?? [],
    contrasts.slice(0, 1),
    elsewhere.slice(0, 1),
    [[localize(CHOICE_EXAMPLES.unsure, language), "unsure"]],
    examples.slice(1).flat(),
    elsewhere.slice(1).slice(-1),
    contrasts.slice(1),
  ].flat();
  return {
    name: field.name,
    absent,
    topic: sentencesOf(localize(field.description ?? field.label, plainest))
      .join(" ")
      .slice(0, LONGEST_TEXT * 2),
    answers: values.join(", "),
    examples: lines
      .map(([text = "", value]) => `Message: ${oneLine(text).slice(0, LONGEST_TEXT)}\n${field.name}: ${value}`)
      .join("\n\n"),
  };
}
