import { type Scalar, UNSURE } from "#engine";
import type { Value } from "#protocol";
import type { Candidate } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { valuesOf } from "./field-prompt.ts";
import { wordsFor } from "./flow-texts.ts";
import { INTENT_NAMES } from "./prompts.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

/** Longer than this, a message may hide a second thing behind a stock phrase. */
const LONGEST_PLAIN = 40;
const IDENTICAL = 0.98;

/** The reading of a message that means the same as a stock phrase or as a button, which needs no language model. */
export async function readPlain(scene: Scene, asked: Subject | undefined): Promise<Candidate | undefined> {
  const { request, gist } = scene;
  if (request.text.length > LONGEST_PLAIN) return undefined;
  const field = asked?.field;
  const answer = (value: Value): Candidate | undefined =>
    field && { route: "diagnose", updates: [{ field: field.name, value, quote: request.text, certain: true }] };

  if (field) {
    const same: Scalar[] = [];
    for (const value of valuesOf(field)) {
      if ((await gist.near(wordsFor(request.version.flow, field, value))).whole >= IDENTICAL) same.push(value);
    }
    if (same[0] !== undefined && same.length === 1) return answer(field.type === "list" ? same.map(String) : same[0]);
  }

  const intent = INTENT_NAMES.reduce((a, b) => (gist.intents[b].whole > gist.intents[a].whole ? b : a));
  if (gist.intents[intent].whole < NEAR.same) return undefined;
  switch (intent) {
    case "yes":
    case "no":
    case "none":
      if (field?.type === "boolean") return answer(intent === "yes");
      if (intent === "yes" && request.asked?.suggested !== undefined) return answer(request.asked.suggested);
      return field?.type === "list" && intent !== "yes" ? answer([]) : undefined;
    case "unsure":
      return answer(UNSURE);
    case "forget":
      return undefined;
    default:
      return { route: intent, updates: [] };
  }
}
