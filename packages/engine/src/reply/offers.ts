import type { Message, Offer, Result, Snapshot, State, Update } from "#protocol";
import { isUnderStaff } from "../custody/custody.ts";
import type { BotEvent } from "../facts/bot-event.ts";
import { UNSURE } from "../facts/facts.ts";
import type { Standing } from "../position/locate.ts";
import { resultOf } from "../position/state.ts";
import { labelled } from "./summary.ts";
import type { Wording } from "./wording.ts";

/** What a customer who has nothing to answer may do next. None of it is a question, so none holds anything up. */
export function offersOf(wording: Wording, { status, result }: State, { queued: [next] = [] }: Snapshot): Offer[] {
  if (status === "with_staff") {
    const options = [
      { action: "retry", label: wording.phrase("action_leave").text },
      { action: "restart", label: wording.phrase("action_restart").text },
    ] as const;
    return [{ kind: "assistant", text: wording.phrase("assistant_meanwhile").text, options }];
  }
  const offers: Offer[] = [];
  if (status === "completed" && !result) {
    const options = FEEDBACK.map((action) => ({ action, label: wording.phrase(`action_${action}`).text }));
    offers.push({ kind: "feedback", text: wording.phrase("did_it_help").text, options });
  }
  if (next && (status === "completed" || status === "handed_off")) {
    const { text } = wording.phrase("next_problem", { problem: problemInWords(wording, next) });
    offers.push({
      kind: "next_problem",
      text,
      options: [{ action: "restart", label: wording.phrase("go_on_to_next").text }],
    });
  }
  return offers;
}

export const FEEDBACK = ["helped", "not_helped"] as const;

/** By the flow's own labels, and by nothing that the customer wrote. */
export function problemInWords(wording: Wording, updates: readonly Update[]): string {
  const parts = updates.flatMap(({ field: name, value }) => {
    const field = wording.flow.fields.get(name);
    if (!field || value === null || value === UNSURE) return [];
    if (field.sensitive || field.type === "text") return wording.plain(field.label);
    return "values" in field ? wording.value(field, value) : labelled(wording, field, value);
  });
  return parts.join(", ") || wording.phrase("action_restart").text;
}

/** What an event says of whether the advice helped. */
export function feedbackIn(event: BotEvent | undefined): Result | undefined {
  const helped =
    event?.type === "reading"
      ? event.reading.helped
      : event?.type === "action" && FEEDBACK.some((action) => action === event.action)
        ? event.action === "helped"
        : undefined;
  return helped === undefined ? undefined : helped ? "resolved" : "unresolved";
}

/** It counts once, and only at an ending that asked. A late tap from another tab changes nothing. */
export function takeFeedback(wording: Wording, before: Snapshot, standing: Standing, result: Result) {
  const isAsked = standing.position.stop === "ended" && standing.handoff === null && !resultOf(standing, before);
  const snapshot = isAsked ? { ...before, feedback: { node: standing.node.id, result } } : before;
  const notice = isAsked ? (result === "resolved" ? "helped" : "not_helped") : "collected";
  const messages: Message[] = isUnderStaff(before.custody) ? [] : [wording.notice(notice)];
  return { snapshot, messages };
}
