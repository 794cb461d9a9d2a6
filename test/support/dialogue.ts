import { type Context, emptySnapshot, step, type Version } from "#engine";
import type { Action, Answers, Event, Reading } from "#protocol";
import { versionOf } from "./shop.ts";

/** Drives the engine directly, one event at a time. */
export function dialogue(version: Version = versionOf(), language = "en") {
  const context: { -readonly [K in keyof Context]: Context[K] } = {
    version,
    live: version,
    emergencyText: { en: "Call 911." },
  };
  let last = step(context, emptySnapshot(language), { type: "start", answers: {} });
  const send = (event: Event) => {
    last = step(context, last.snapshot, event);
    return last;
  };
  const read = (facts: Answers, reading: Partial<Reading>, certain: boolean) => {
    const updates = Object.entries(facts).map(([field, value]) => ({ field, value, quote: "…", certain }));
    return send({
      type: "reading",
      reading: { route: "diagnose", updates, refused: [], faq_id: null, product_id: null, ...reading },
    });
  };
  return {
    context,
    first: last,
    send,
    press: (answers: Answers) => send({ type: "answers", answers }),
    act: (action: Action) => send({ type: "action", action }),
    type: (facts: Answers = {}, reading: Partial<Reading> = {}) => read(facts, reading, true),
    mumble: (facts: Answers, reading: Partial<Reading> = {}) => read(facts, reading, false),
  };
}
