import type { Absorbed } from "./absorb.ts";
import { factOf, sameValue, UNSURE } from "./facts.ts";
import type { Field } from "./field.ts";
import type { Message } from "./message.ts";
import type { Voice } from "./voice.ts";

/** Tells the customer of each answer that changed, and of each that could not be taken. */
export function acknowledge(voice: Voice, { base, answers, refused }: Absorbed): Message[] {
  const changes = Object.entries(answers).flatMap(([name, value]) => {
    const field = voice.flow.fields.get(name);
    const held = factOf(base, name);
    if (!field || held === undefined || sameValue(held, value)) return [];
    const label = voice.plain(field.label);
    if (value === null) return [voice.notice("forgotten", { label }, { field: name })];
    if (field.type === "text" && field.append && value !== UNSURE) return [];
    return [voice.notice("corrected", { label, value: voice.value(field, value) }, { field: name })];
  });
  const fields = [...new Set(refused)].flatMap((name) => voice.flow.fields.get(name) ?? []);
  return [...changes, ...fields.map((field) => whatFits(voice, field))];
}

function whatFits(voice: Voice, field: Field): Message {
  const label = voice.plain(field.label);
  if (field.type === "number") {
    const { min, max, integer } = field;
    const slots = { label, min: voice.value(field, min ?? 0), max: voice.value(field, max ?? 0) };
    const range =
      min === undefined ? max !== undefined && "number_max" : max === undefined ? "number_min" : "number_between";
    const parts = [range && voice.phrase(range, slots).text, integer && voice.phrase("number_whole").text];
    const text = parts.filter(Boolean).join(" ") || voice.phrase("not_understood").text;
    return { role: "bot", kind: "notice", code: "out_of_range", field: field.name, text };
  }
  const about = { code: "invalid_value", field: field.name };
  if (field.type !== "text") return voice.notice("not_understood", {}, about);
  return voice.notice(
    field.format ? `text_${field.format}` : "text_length",
    { label, max: String(field.maxLength) },
    about,
  );
}
