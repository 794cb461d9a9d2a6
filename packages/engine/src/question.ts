import type { Confirmation } from "./doubts.ts";
import { factOf, type Value } from "./facts.ts";
import { type Input, inputOf } from "./input.ts";
import type { Place } from "./locate.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Filled } from "./template.ts";
import type { Voice } from "./voice.ts";
import { takesUnsure } from "./walk.ts";

export interface Question extends Input, Filled {
  readonly suggested: Value | null;
}

/** What the customer is asked now: a confirmation, else contact details after a hand-off, else the walk's question. */
export function questionOf(
  voice: Voice,
  place: Place,
  { facts, doubts, aside }: Pick<Snapshot, "facts" | "doubts" | "aside">,
  confirming: Confirmation | undefined,
): Question | null {
  const { node, view } = place;
  const handedOff = place.handoff !== null || aside !== null;
  const waiting = !handedOff && node.kind === "ask" && place.position.stop === "waiting" ? node : undefined;
  const ask = (name: string, text: Filled | undefined, wayOut?: "unsure" | "skip"): Question | null => {
    const field = voice.flow.fields.get(name);
    if (!field) return null;
    const words = text ?? voice.filled(field.question ?? field.label, view);
    return { ...inputOf(voice, field, wayOut), ...words, suggested: factOf(doubts, name) ?? null };
  };

  if (confirming && confirming.field !== waiting?.field) {
    const { field: name, value } = confirming;
    const field = voice.flow.fields.get(name);
    const slots = field && { label: voice.plain(field.label), value: voice.value(field, value) };
    return ask(name, field?.question ? undefined : voice.phrase("confirm", slots));
  }
  if (waiting)
    return ask(waiting.field, voice.filled(waiting.text, view), takesUnsure(waiting, view) ? "unsure" : undefined);
  const missing = handedOff ? collected(voice, place).find((name) => factOf(facts, name) === undefined) : undefined;
  return missing === undefined ? null : ask(missing, undefined, "skip");
}

/** The contact fields that a hand-off at this place asks for. */
export function collected({ flow }: Voice, { node }: Place): readonly string[] {
  return node.kind === "handoff" ? node.collect : flow.handoff.collect;
}
