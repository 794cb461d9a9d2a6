import { type Answers, type Facts, UNSURE, type Value } from "./facts.ts";
import type { Flow } from "./flow.ts";
import { type Input, inputOf } from "./input.ts";
import type { Action } from "./snapshot.ts";
import { Voice } from "./voice.ts";

export interface SummaryItem extends Input {
  readonly value: Value;
  readonly text: string;
}

/** The facts in words, each with the means to correct it. */
export function summaryOf(flow: Flow, language: string, facts: Facts): SummaryItem[] {
  const voice = new Voice(flow, language);
  return Object.entries(facts).flatMap(([name, value]) => {
    const field = flow.fields.get(name);
    if (!field) return [];
    return [
      { ...inputOf(voice, field, value === UNSURE ? "unsure" : undefined), value, text: voice.value(field, value) },
    ];
  });
}

/** A tap in words, as the customer's side of the transcript. A bare value is enough for the field that was `asked`. */
export function echo(flow: Flow, language: string, tap: Answers | Action, asked: string | undefined): string {
  const voice = new Voice(flow, language);
  if (typeof tap === "string") return voice.phrase(`action_${tap}`).text;
  const parts = Object.entries(tap).map(([name, value]) => {
    const field = flow.fields.get(name);
    const words = field && value !== null ? voice.value(field, value) : "—";
    return name === asked || !field ? words : `${voice.plain(field.label)}: ${words}`;
  });
  return parts.join("; ");
}
