import type { Input, Question, Snapshot } from "#protocol";
import type { GatedPosition } from "../advice/gated-position.ts";
import { gravestEmergency, involvesStaff, requestReason } from "../custody/custody.ts";
import type { Confirmation } from "../events/doubts.ts";
import { factOf, UNSURE } from "../facts.ts";
import type { FlowNode } from "../flow/flow.ts";
import { isHandoff, isQuestion, isTry } from "../flow/steps.ts";
import type { Filled } from "../flow/template.ts";
import { whyInvalidInput } from "../flow/validate.ts";
import type { Wording } from "../flow/wording.ts";
import { questionAt, takesUnsure, walk } from "../position/walk.ts";
import { inputOf } from "./input.ts";

/** What the customer is asked now: a confirmation, else contact details for an open hand-off, else the walk's question. */
export function questionOf(
  wording: Wording,
  here: GatedPosition,
  { facts, doubts, custody }: Snapshot,
  confirming: Confirmation | undefined,
): Question | null {
  const { values } = here;
  const handedOff = here.handoff !== null || requestReason(custody) !== null;
  // A guard's questions about an emergency come before any contact detail.
  const isAsking = !handedOff || (here.position.guard !== null && gravestEmergency(custody) !== undefined);
  const waiting = isAsking ? questionAt(here.position) : undefined;
  const ask = (name: string, text: Filled | undefined, unsureLabel?: "unsure" | "skip"): Question | null => {
    const field = wording.flow.fields.get(name);
    if (!field) return null;
    const words = text ?? wording.filled(field.question ?? field.label, values);
    const suggested = name === confirming?.field ? confirming.value : factOf(doubts, name);
    const input = inputOf(wording, field, unsureLabel, suggested);
    return Object.assign(input, words, { suggested: suggested ?? null });
  };

  if (confirming && confirming.field !== waiting?.field) {
    const { field: name, value } = confirming;
    const field = wording.flow.fields.get(name);
    const slots = field && { label: wording.plain(field.label), value: wording.answer(field, value) };
    const unsureLabel =
      confirming.about === "emergency" && ["text", "photo"].includes(field?.type ?? "") ? "skip" : undefined;
    return ask(name, field?.question ? undefined : wording.phrase("confirm", slots), unsureLabel);
  }
  if (waiting) {
    const asks = isTry(waiting)
      ? { und: `${wording.plain(waiting.text)}\n\n${wording.phrase("did_it_work").text}` }
      : waiting.text;
    const question = ask(
      waiting.field,
      wording.filled(asks, values),
      takesUnsure(waiting, values) ? "unsure" : undefined,
    );
    return question && { ...question, ...wording.pictureOf(waiting) };
  }
  const missing =
    handedOff && custody.call !== "none"
      ? contactFieldsAt(wording, here).find((name) => factOf(facts, name) === undefined)
      : undefined;
  return missing === undefined ? null : ask(missing, undefined, "skip");
}

/** How the figures in a step's question came about. They also tell a later reader which dose it gave. */
export function workingsOfQuestion(wording: Wording, { node, values }: GatedPosition, { field }: Question) {
  const isOwn = wording.flow.computed && isQuestion(node) && node.field === field;
  return isOwn ? wording.say(node.text, values).workings : undefined;
}

/** The contact fields that a hand-off here asks for. */
export function contactFieldsAt({ flow }: Wording, { node }: { readonly node: FlowNode }): readonly string[] {
  return isHandoff(node) ? node.collect : flow.handoff.collect;
}

/** The contact details that staff still lack. A customer who waits for them may give one at any time. */
export function missingContact(wording: Wording, { facts, custody }: Snapshot): Input[] {
  if (!involvesStaff(custody)) return [];
  const { flow } = wording;
  return [...new Set([...contactFieldsAt(wording, walk(flow, facts)), ...flow.handoff.collect])].flatMap((name) => {
    const field = flow.fields.get(name);
    return field?.type === "text" && (factOf(facts, name) ?? UNSURE) === UNSURE ? inputOf(wording, field) : [];
  });
}

/** The field that a whole message fills by being the email address that staff lack, though `asked` is another question. */
export function emailFieldFor(wording: Wording, snapshot: Snapshot, asked: Input | null, text: string) {
  const missing = missingContact(wording, snapshot).find(({ format }) => format === "email");
  const field = missing && wording.flow.fields.get(missing.field);
  return field && asked?.format !== "email" && !whyInvalidInput(field, text.trim()) ? field.name : undefined;
}
