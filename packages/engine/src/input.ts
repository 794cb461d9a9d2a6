import { UNSURE, type Value } from "./facts.ts";
import type { Field } from "./field.ts";
import type { Flow } from "./flow.ts";
import { Voice } from "./voice.ts";

export interface Option {
  readonly value: Value;
  readonly label: string;
  readonly image?: string;
}

/** What a client needs to take one field's answer. */
export interface Input {
  readonly field: string;
  readonly type: Field["type"];
  readonly label: string;
  readonly options: readonly Option[];
  readonly min?: number;
  readonly max?: number;
  readonly integer?: boolean;
  readonly unit?: string;
  readonly max_length?: number;
  readonly format?: "email" | "phone" | "url";
  readonly append?: boolean;
}

/** `wayOut` names the button that stands for `unsure`, where one is offered. */
export function inputOf(voice: Voice, field: Field, wayOut?: "unsure" | "skip"): Input {
  const options = choices(voice, field);
  if (wayOut) options.push({ value: UNSURE, label: voice.phrase(wayOut).text });
  const input = { field: field.name, type: field.type, label: voice.plain(field.label), options };
  if (field.type === "number") {
    const { min, max, integer, unit } = field;
    return { ...input, min, max, integer, unit: unit && voice.plain(unit) };
  }
  if (field.type === "text")
    return { ...input, max_length: field.maxLength, format: field.format, append: field.append };
  return input;
}

function choices(voice: Voice, field: Field): Option[] {
  if (field.type === "boolean") return [true, false].map((value) => ({ value, label: voice.value(field, value) }));
  if (!("values" in field)) return [];
  return [...field.values].map(([value, { label, image }]) => ({ value, label: voice.plain(label), image }));
}

/** Every label that stands for an answer to `field`. A stock phrase still counts where the flow has reworded it. */
export function labelledAnswers(flow: Flow, language: string, field: Field): Option[] {
  const collects = [flow.handoff, ...flow.nodes.values()].some(
    (it) => "collect" in it && it.collect.includes(field.name),
  );
  return [flow, { ...flow, phrases: new Map() }].flatMap((worded) => {
    const voice = new Voice(worded, language);
    return [
      ...inputOf(voice, field, "unsure").options,
      ...(collects ? inputOf(voice, field, "skip").options : []),
      ...(field.type === "list" ? [{ value: [], label: voice.value(field, []) }] : []),
    ];
  });
}
