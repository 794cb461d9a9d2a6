import type { Field } from "#engine";
import { NEAR } from "./calibration.ts";
import type { Nearness } from "./gist.ts";
import { oneLine } from "./prompts.ts";
import type { Scene } from "./scene.ts";

export interface Judgement {
  /** Log-odds of true against false. */
  readonly odds: number;
  /** The model thinks it likeliest that the message does not say. */
  readonly unsaid: boolean;
  /** Absent when the message seems to say neither. */
  readonly verdict?: { readonly value: boolean; readonly certain: boolean };
}

/**
 * Whether the message says that something is so. A small model tells true from false better than it tells either from
 * "not said", so that part rests mostly on the encoder's nearness.
 */
export async function judgeClaim(scene: Scene, field: Field, claim: string, near: Nearness): Promise<Judgement> {
  const { claimBias, sureClaim, likelyClaim } = scene.calibration;
  const query = { prompt: "mention", field: field.name, values: { claim: oneLine(claim) }, focus: near.span } as const;
  const scores = await scene.weigh(query, ["true", "false", "unknown"]);
  const odds = Math.log(scores.true / scores.false) + claimBias;
  const unsaid = scores.unknown >= 0.5;
  if (!(Math.abs(odds) >= likelyClaim) || unsaid) return { odds, unsaid };
  // A model says "false" of much that was merely not said.
  const isNear = near.score >= NEAR.plain;
  if (odds < 0 && !isNear) return { odds, unsaid };
  return { odds, unsaid, verdict: { value: odds > 0, certain: isNear && Math.abs(odds) >= sureClaim } };
}
