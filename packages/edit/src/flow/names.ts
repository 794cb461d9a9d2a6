import { monthInWords, wordsOf } from "#text";
import { type Data, dictOf, flagOf, getIn, isDict, listOf, namesOf, textOf } from "../data.ts";
import { computedOf, fieldsOf, languagesOf, nodesOf, operandsOf, type Project } from "../project.ts";
import { isGroup } from "./conditions.ts";
import { ownsField, TEXT_KEYS } from "./kinds.ts";
import { isLongOption, shownIn, stockIn } from "./texts.ts";

export const MONTH = "month";

/** Whether a name is that of the fact that Senda supplies, which a flow's own field or value of that name hides. */
export const isMonth = (project: Project, name: string) =>
  name === MONTH && !operandsOf(project).has(name) && !ownsField(dictOf(nodesOf(project).get(name)?.data));

const MONTHS = Array.from({ length: 12 }, (_, at) => String(at + 1));

/** A computed value is a number, and so is the month. */
export const typeOf = (project: Project, field: string) =>
  textOf(fieldsOf(project).get(field)?.data.get("type")) ??
  (computedOf(project).has(field) || isMonth(project, field) ? "number" : undefined) ??
  (ownsField(dictOf(nodesOf(project).get(field)?.data)) ? "boolean" : undefined);

/** Every field, those of `confirm` and `try` too. */
export const fieldNamesOf = (project: Project) => [
  ...fieldsOf(project).keys(),
  ...[...nodesOf(project)].flatMap(([id, { data }]) => (ownsField(data) ? id : [])),
];

/** All that a condition or a text may name. */
export const operandNamesOf = (project: Project) => [...fieldNamesOf(project), ...computedOf(project).keys()];

/** The values that a field has buttons for. */
export function valuesOf(project: Project, field: string): string[] {
  const values = fieldsOf(project).get(field)?.data.get("values");
  if (typeOf(project, field) === "boolean") return ["true", "false"];
  if (isMonth(project, field)) return MONTHS;
  return isDict(values) ? [...values.keys()] : namesOf(values);
}

/** A value of a field, as `valuesOf` writes it. */
export const valueKey = (project: Project, field: string, value: string) =>
  typeOf(project, field) === "boolean" ? String(flagOf(value) ?? value) : value;

/** The parts of a flow in words, for a reader of `language`. No id shows where there are words. */
export class FlowLabels {
  readonly #project: Project;
  readonly #language: string;

  constructor(project: Project, language: string = languagesOf(project)[0]) {
    this.#project = project;
    this.#language = language;
  }

  /** A text without its markup, and with each `{{ field }}` as that field's label in brackets. */
  text(text: Data | undefined): string {
    return wordsOf(this.filled(shownIn(text, this.#language).slice(0, 600))).replaceAll("\n", " ");
  }

  /** Replaces each `{{ field }}` with its label, and nothing else. */
  filled(text: string): string {
    const label = (name: string) =>
      shownIn(operandsOf(this.#project).get(name)?.data.get("label"), this.#language) ||
      (isMonth(this.#project, name) ? stockIn("month", this.#language) : name);
    return text.replace(/\{\{\s*([^{}|]*?)\s*(\|[^{}]*)?\}\}/g, (_, name) => `[${label(name)}]`);
  }

  /** Empty for a node that has no text. */
  node(id: string): string {
    const data = dictOf(nodesOf(this.#project).get(id)?.data);
    const field = fieldsOf(this.#project).get(textOf(data.get("ask")) ?? "")?.data;
    const texts = [
      data.has("handoff") ? data.get("label") : undefined,
      ...TEXT_KEYS.map((key) => data.get(key)),
      field?.get("question"),
      field?.get("label"),
    ];
    return this.text(texts.find(Boolean));
  }

  field(name: string): string {
    if (isMonth(this.#project, name)) return stockIn("month", this.#language);
    const own = operandsOf(this.#project).get(name) ?? nodesOf(this.#project).get(name);
    return this.text(own?.data.get("label")) || (operandsOf(this.#project).has(name) ? "" : this.node(name)) || name;
  }

  /** Empty for a number that has none. */
  unit(name: string): string {
    return shownIn(operandsOf(this.#project).get(name)?.data.get("unit"), this.#language);
  }

  value(field: string, written: string): string {
    if (isMonth(this.#project, field) && MONTHS.includes(written)) return monthInWords(Number(written), this.#language);
    const value = valueKey(this.#project, field, written);
    const option = getIn(fieldsOf(this.#project).get(field)?.data, ["values", value]);
    const isStock =
      value === "unsure" || (typeOf(this.#project, field) === "boolean" && (value === "true" || value === "false"));
    return isStock
      ? stockIn(value as "unsure", this.#language)
      : this.text(isLongOption(option) ? getIn(option, ["label"]) : option) || value;
  }

  /** What a customer who meets a condition might say, for an `example_message`. `asked` is the open question's field. */
  example(when: Data | undefined, asked?: string): string {
    const operand = (key: string, item: Data) => {
      const other = textOf(key === "field" ? item : getIn(item, ["field"]));
      return other === undefined ? namesOf(item) : this.field(other);
    };
    const parts = [...dictOf(when)].map(([field, test]): string => {
      if (isGroup(field, test))
        return listOf(test)
          .slice(0, field === "any" ? 1 : undefined)
          .map((part) => this.example(part, asked))
          .join(", ");
      const [value] = isDict(test) ? [] : namesOf(test);
      const words =
        value === undefined
          ? [...dictOf(test)].map(([key, item]) => `${SIGNS[key] ?? key} ${operand(key, item)}`).join(" ")
          : this.value(field, value);
      return field === asked && value !== undefined ? words : `${this.field(field)}: ${words}`;
    });
    return parts.join(", ") || stockIn("other", this.#language);
  }
}

const SIGNS: Readonly<Record<string, string>> = {
  gt: ">",
  gte: "≥",
  lt: "<",
  lte: "≤",
  not: "≠",
  has: "+",
  field: "=",
};
