import { factOf } from "#engine";
import type { Candidate } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { subjectOf } from "./flow-texts.ts";
import type { Scene } from "./scene.ts";
import { CLEARLY, type Subject } from "./subjects.ts";

/** Takes back the answer that the message names. When that is not clear, the summary opens and the customer picks. */
export async function readForgetting({ request, gist }: Scene, subjects: readonly Subject[]): Promise<Candidate> {
  const ranked: { name: string; part: number }[] = [];
  for (const { field, near } of subjects.filter(({ field }) => factOf(request.facts, field.name) !== undefined)) {
    const named = await gist.about(subjectOf(request.version.flow, field));
    ranked.push({ name: field.name, part: Math.max(named.part, near.part) });
  }
  const [best, second] = ranked.sort((a, b) => b.part - a.part);
  const isClear = best && best.part >= NEAR.possible && best.part - (second?.part ?? 0) >= CLEARLY / 2;
  if (!isClear) return { route: "correct", updates: [] };
  return { route: "diagnose", updates: [{ field: best.name, value: null, quote: request.text, certain: true }] };
}
