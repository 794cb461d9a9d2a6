import { UNSURE } from "#engine";
import type { Input, OutboundMessage, Question } from "#protocol";
import { isSameLabel, oneLine } from "#text";
import { choose, type Item, labelsFit } from "./choices.ts";
import type { Part } from "./pack.ts";
import type { MessageFormat } from "./port.ts";
import { tapId } from "./tap.ts";
import type { ChannelView } from "./view.ts";

type Option = Input["options"][number];

const ownOptions = ({ options }: Input) => options.filter(({ value }) => value !== UNSURE);

/** Whether each option can have a button or a row. A list field also needs a row for "none". */
export const fitsTaps = ({ type, options }: Input, format: MessageFormat) =>
  labelsFit([...options.map(({ label }) => label), ...(type === "list" ? [""] : [])], format);

/** The options that a typed number stands for. Where a label is itself a number, none has one. */
export function numbered(input: Input, format: MessageFormat): Option[] {
  const options = input.type === "list" || !fitsTaps(input, format) ? ownOptions(input) : [];
  return options.some(({ label }) => /^\s*\d+\s*$/.test(label)) ? [] : options;
}

export const itemsOf = (field: string, options: readonly Option[]): Item[] =>
  options.map(({ value, label }) => ({ id: tapId("answer", field, value), label }));

export function ask(view: ChannelView, question: Question): Part[] {
  const { wording, format } = view;
  const { field: name, type, options, suggested, image, alt = "", unit } = question;
  const field = wording.flow.fields.get(name);
  const tapped = fitsTaps(question, format);
  const isNumbered = numbered(question, format).length > 0;
  const lines = ownOptions(question).map(({ label }, at) => `${isNumbered ? `${at + 1}.` : "-"} ${oneLine(label)}`);
  const hints = [
    type === "list" && view.phrase("pick_several"),
    isNumbered && view.phrase(type === "list" ? "pick_numbers" : "pick_number"),
  ];
  const paragraphs = [
    view.write(question.markup ?? question.text) + (unit ? ` (${unit})` : ""),
    (isNumbered || !tapped) && lines.join("\n"),
    field &&
      suggested !== null &&
      view.phrase("suggestion", { value: wording.answer(field, suggested, question.said) }),
    hints.filter(Boolean).join(" "),
  ];
  const text = paragraphs.filter(Boolean).join("\n\n") || question.label;

  const items =
    type === "list" ? tickItems(view, question, []) : itemsOf(name, tapped ? options : unsureOptions(question));
  if (view.number && question.format === "phone")
    items.unshift({ id: tapId("own_number", name), label: view.label("own_number") });
  const isOffered = tapped && options.some(({ value }) => value === suggested);
  if (suggested !== null && !isOffered)
    items.push({ id: tapId("accept", name, suggested), label: view.label("suggestion_taken") });
  const pictured = options.slice(0, format.rows).filter((option) => option.image);
  return [
    ...(image ? [{ image, text: alt }] : []),
    ...pictured.map((option) => ({ image: option.image, text: option.label, isAlone: true })),
    choose(view, text, items),
  ];
}

export function askMore(view: ChannelView, input: Input, values: readonly string[]): OutboundMessage {
  const labels = input.options.flatMap(({ value, label }) => (values.includes(String(value)) ? label : []));
  const text = values.length > 0 ? view.phrase("ticked", { values: labels.join(", ") }) : view.phrase("pick_several");
  return choose(view, `${view.bold(input.label)}\n${text}`, tickItems(view, input, values));
}

const unsureOptions = ({ options }: Input) => options.filter(({ value }) => value === UNSURE);

/** A tap only ticks a row. If it were the whole answer, the safety rules would never see the other items. */
function tickItems(view: ChannelView, input: Input, values: readonly string[]): Item[] {
  const { field } = input;
  const rows = (fitsTaps(input, view.format) ? ownOptions(input) : []).map(({ value, label }) => ({
    id: tapId("tick", field, value),
    label: values.includes(String(value)) ? `✓ ${label}` : label,
  }));
  if (values.length > 0) return [{ id: tapId("done", field), label: view.label("ticked_all") }, ...rows];
  const none = { value: [], label: view.label("none") };
  const hasOwnNone = rows.some(({ label }) => isSameLabel(label, none.label));
  return [...rows, ...itemsOf(field, [...(hasOwnNone ? [] : [none]), ...unsureOptions(input)])];
}
