import type { Version } from "#engine";
import type { Confusion, Model } from "./port.ts";

/** The answers that cross-validation of a version's examples still takes for each other, the worst first. */
export async function confusionsIn(model: Model, version: Version): Promise<Confusion[]> {
  return (await model.crossValidate?.(version)) ?? [];
}
