import type { Question, Snapshot } from "#protocol";
import type { Confirmation } from "../facts/doubts.ts";
import { factOf } from "../facts/facts.ts";
import { isHandoff, isQuestion, isTry } from "../flow/steps.ts";
import type { Filled } from "../flow/template.ts";
import type { Standing } from "../position/locate.ts";
import { takesUnsure } from "../position/walk.ts";
import { inputOf } from "./input.ts";
import type { Wording } from "./wording.ts";

/** What the customer is asked now: a confirmation, else contact details for an open hand-off, else the walk's question. */
export function questionOf(
  wording: Wording,
  standing: Standing,
  { facts, doubts, aside, needs_human }: Snapshot,
  confirming: Confirmation | undefined,
): Question | null {
  const { node, view } = standing;
  const handedOff = standing.handoff !== null || aside !== null;
  const waiting = !handedOff && isQuestion(node) && standing.position.stop === "waiting" ? node : undefined;
  const ask = (name: string, text: Filled | undefined, wayOut?: "unsure" | "skip"): Question | null => {
    const field = wording.flow.fields.get(name);
    if (!field) return null;
    const words = text ?? wording.filled(field.question ?? field.label, view);
    return { ...inputOf(wording, field, wayOut), ...words, suggested: factOf(doubts, name) ?? null };
  };

  if (confirming && confirming.field !== waiting?.field) {
    const { field: name, value } = confirming;
    const field = wording.flow.fields.get(name);
    const slots = field && { label: wording.plain(field.label), value: wording.value(field, value) };
    return ask(name, field?.question ? undefined : wording.phrase("confirm", slots));
  }
  if (waiting) {
    const asks = isTry(waiting)
      ? { und: `${wording.plain(waiting.text)}\n\n${wording.phrase("did_it_work").text}` }
      : waiting.text;
    const question = ask(waiting.field, wording.filled(asks, view), takesUnsure(waiting, view) ? "unsure" : undefined);
    return question && { ...question, ...wording.pictureOf(waiting) };
  }
  const missing =
    handedOff && needs_human
      ? collected(wording, standing).find((name) => factOf(facts, name) === undefined)
      : undefined;
  return missing === undefined ? null : ask(missing, undefined, "skip");
}

/** The contact fields that a hand-off here asks for. */
export function collected({ flow }: Wording, { node }: Standing): readonly string[] {
  return isHandoff(node) ? node.collect : flow.handoff.collect;
}
