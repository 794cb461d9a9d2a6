import {
  type Condition,
  type Example,
  type Field,
  type Flow,
  fieldsIn,
  perFlow,
  questionsAt,
  questionsByField,
  type Scalar,
  type Text,
  UNSURE,
} from "#engine";
import { oneLine } from "#text";
import { inRounds } from "../scope/scope.ts";

export const guardedFields = perFlow((flow) => new Set(flow.guards.flatMap(({ when }) => fieldsIn(when))));

/** Each `example_message` whose edge or guard leaves a field only one value. */
export const examplesInFlow = perFlow((flow): readonly Example[] => [
  ...flow.guards.flatMap(({ when, examples }) => {
    const required = valuesRequiredBy(when);
    return examples.flatMap((text) => (required.length === 1 ? required.map((fact) => ({ ...fact, text })) : []));
  }),
  ...[...flow.nodes.values()].flatMap((node) => {
    const asked = new Set(questionsAt(flow, node).map(({ field }) => field));
    return node.edges.flatMap(({ when, examples }) =>
      (when ? valuesRequiredBy(when) : [])
        .filter(({ field }) => asked.has(field))
        .flatMap((fact) => examples.map((text) => ({ ...fact, text }))),
    );
  }),
]);

/** More examples make the language model readier to find a value in any message. A field that has many gets a head instead. */
const MOST_SHOWN = 3;

/** What the language model is shown of each value: the newest few of the shop's examples, then those in the flow. */
export const examplesOf = perFlow((flow): readonly Example[] => [
  ...inRounds((flow.examples ?? []).toReversed(), MOST_SHOWN),
  ...examplesInFlow(flow),
]);

function valuesRequiredBy(condition: Condition): { field: string; value: Scalar }[] {
  if (condition.kind === "all") return condition.of.flatMap(valuesRequiredBy);
  if (condition.kind !== "test") return [];
  const { field, test } = condition;
  const values = test.kind === "one_of" ? test.values : test.kind === "has" ? [test.value] : [];
  return values.length === 1 ? values.filter((value) => value !== UNSURE).map((value) => ({ field, value })) : [];
}

/** A sign that has no question is asked by its label, which tells a model nothing more. */
export function questionOf(flow: Flow, field: Field): Text | undefined {
  const questions = questionsByField(flow).get(field.name) ?? [];
  return questions.find(({ text }) => text !== field.label)?.text ?? field.question;
}

/** With fewer fields, what they have in common is most of what each one means. */
const FEWEST_FOR_THEME = 5;
const MOST_FOR_THEME = 30;

/** Texts whose mean is the flow's subject. */
export function themeOf(flow: Flow): string[] {
  const open = [...flow.fields.values()]
    .filter(({ onlyWhenAsked, type }) => !onlyWhenAsked && type !== "photo")
    .slice(0, MOST_FOR_THEME);
  if (open.length < FEWEST_FOR_THEME) return [];
  return [flow.name, ...open.map(({ description, label }) => description ?? label)].flatMap((text) =>
    Object.values(text),
  );
}

/** What a message about a field may resemble. */
export function wordsAbout(flow: Flow, field: Field): string[] {
  const own = examplesOf(flow).filter((example) => example.field === field.name && example.value !== UNSURE);
  return [...namesOf(flow, field), ...own.map(({ text }) => text)];
}

/** A description's later sentences tend to be exceptions. */
function namesOf(flow: Flow, field: Field): string[] {
  const firstSentences = Object.values(field.description ?? {}).flatMap((text) => sentencesOf(text).slice(0, 1));
  return [...Object.values(field.label), ...firstSentences, ...Object.values(questionOf(flow, field) ?? {})];
}

/** What a message that gives one value may resemble. */
export function wordsFor(flow: Flow, field: Field, value: Scalar): string[] {
  const own = examplesOf(flow).filter((example) => example.field === field.name && example.value === value);
  if (!("values" in field)) return [...namesOf(flow, field), ...own.map(({ text }) => text)];
  const { label = {}, means = {} } = field.values.get(String(value)) ?? {};
  const items = Object.values(means).flatMap((text) => text.split(",").map((item) => item.trim()));
  return [...Object.values(label), ...Object.values(means), ...items, ...own.map(({ text }) => text)].filter(Boolean);
}

const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });
const sentencesOf = (text: string) => [...segmenter.segment(oneLine(text))].map(({ segment }) => segment.trim());
