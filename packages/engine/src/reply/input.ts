import type { Input, Value } from "#protocol";
import { isSameLabel } from "#text";
import { UNSURE } from "../facts.ts";
import type { Field } from "../flow/field.ts";
import type { Flow } from "../flow/flow.ts";
import { offeredUnits, saidFor } from "../flow/measures.ts";
import { collectedFields } from "../flow/steps.ts";
import { Wording } from "../flow/wording.ts";

type Option = Input["options"][number];

/** `unsureLabel` names the button that stands for `unsure`, where one is offered. `shown` is what the control holds. */
export function inputOf(wording: Wording, field: Field, unsureLabel?: "unsure" | "skip", shown?: Value): Input {
  const options = choices(wording, field);
  const unsure = unsureLabel && wording.phrase(field.type === "photo" ? "no_photo" : unsureLabel).text;
  // The flow's own option of that name has its own way on, so it is the one that stays.
  if (unsure !== undefined && !options.some(({ label }) => isSameLabel(label, unsure)))
    options.push({ value: UNSURE, label: unsure });
  const input = { field: field.name, type: field.type, label: wording.plain(field.label), options };
  if (field.type === "number") {
    const { min, max, integer, unit } = field;
    const [units, said] = [offeredUnits(field), saidFor(field, shown, wording.measures)];
    return Object.assign(input, { min, max, integer, unit: unit && wording.plain(unit), units, said });
  }
  if (field.type === "text")
    return { ...input, max_length: field.maxLength, format: field.format, append: field.append };
  return input;
}

function choices(wording: Wording, field: Field): Option[] {
  if (field.type === "boolean") return [true, false].map((value) => ({ value, label: wording.value(field, value) }));
  if (!("values" in field)) return [];
  return [...field.values].map(([value, { label, image }]) => ({ value, label: wording.plain(label), image }));
}

/** Every label that stands for an answer to `field`. A stock phrase still counts where the flow has reworded it. */
export function labelledAnswers(flow: Flow, language: string, field: Field): Option[] {
  const collects = collectedFields(flow).has(field.name);
  return [flow, { ...flow, phrases: new Map() }].flatMap((worded) => {
    const wording = new Wording(worded, language);
    return [
      ...inputOf(wording, field, "unsure").options,
      ...(collects ? inputOf(wording, field, "skip").options : []),
      ...(field.type === "list" ? noneOf(wording, field) : []),
    ];
  });
}

function noneOf(wording: Wording, field: Field): Option[] {
  const label = wording.value(field, []);
  return choices(wording, field).some((own) => isSameLabel(own.label, label)) ? [] : [{ value: [], label }];
}
