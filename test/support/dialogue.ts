import {
  type Action,
  type Answers,
  type Event,
  emptySnapshot,
  type Reading,
  type Stage,
  step,
  type Version,
} from "#engine";
import { versionOf } from "./shop.ts";

/** Drives the engine directly, one event at a time. */
export function dialogue(version: Version = versionOf(), language = "en") {
  const stage: { -readonly [K in keyof Stage]: Stage[K] } = {
    version,
    live: version,
    emergencyText: { en: "Call 911." },
  };
  let last = step(stage, emptySnapshot(language), { type: "start", answers: {} });
  const send = (event: Event) => {
    last = step(stage, last.snapshot, event);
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
    stage,
    first: last,
    send,
    press: (answers: Answers) => send({ type: "answers", answers }),
    act: (action: Action) => send({ type: "action", action }),
    type: (facts: Answers = {}, reading: Partial<Reading> = {}) => read(facts, reading, true),
    mumble: (facts: Answers, reading: Partial<Reading> = {}) => read(facts, reading, false),
  };
}
