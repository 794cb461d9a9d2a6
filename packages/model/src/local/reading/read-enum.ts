import { type ChoiceField, UNSURE, type Update } from "#engine";
import { likeliest } from "./answer.ts";
import { NEAR } from "./calibration.ts";
import { absentFrom, choiceValues } from "./choice-prompt.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

/** A field with more values is read among those nearest to the message. */
export const MOST_VALUES = 12;
const NEAREST_VALUES = 5;
/** Log-probability that one unit of nearness is worth, when the two models' views are joined. */
const ENCODER_WEIGHT = 8;

export async function readEnum(scene: Scene, subject: Subject, field: ChoiceField, asked: boolean): Promise<Update[]> {
  const { request, calibration, gist } = scene;
  const nearness = (value: string) => subject.values.get(value)?.score ?? 0;
  const all = [...field.values.keys()];
  const nearest = all.toSorted((a, b) => nearness(b) - nearness(a));
  const values = all.length <= MOST_VALUES ? all : nearest.slice(0, NEAREST_VALUES).sort();

  const query = {
    field: field.name,
    values: choiceValues(request.version.flow, field, values),
    focus: subject.near.span,
  };
  const odds = await scene.weigh({ prompt: "choice", ...query }, [...values, UNSURE, absentFrom(field)]);
  const stated = values.reduce((sum, value) => sum + (odds[value] ?? 0), 0);
  const unsure = odds[UNSURE] ?? 0;
  if (asked && unsure > stated && gist.intents.unsure.score >= NEAR.possible) {
    const certain = unsure >= calibration.likely && gist.intents.unsure.score >= NEAR.plain;
    return [{ field: field.name, value: UNSURE, quote: gist.intents.unsure.span.text, certain }];
  }

  const weights = values.map((value) => (odds[value] ?? 0) * Math.exp(ENCODER_WEIGHT * nearness(value)));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const [value, share] = likeliest(Object.fromEntries(values.map((value, i) => [value, (weights[i] ?? 0) / total])));
  const spoken =
    Math.log(stated / (odds[absentFrom(field)] ?? 0)) + ENCODER_WEIGHT * (nearness(value) - NEAR.plain) + Number(asked);
  const p = share / (1 + Math.exp(-spoken));
  if (!(p >= calibration.likely)) return [];
  const isSeconded = nearness(value) >= NEAR.plain || (asked && value === nearest[0]);
  const certain = isSeconded && p >= (asked ? calibration.askedChoice : calibration.offeredChoice);
  return [{ field: field.name, value, quote: (subject.values.get(value) ?? subject.near).span.text, certain }];
}
