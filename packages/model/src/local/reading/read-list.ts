import { type ChoiceField, factOf, localize, type Update } from "#engine";
import { NEAR } from "./calibration.ts";
import { oneLine } from "./prompts.ts";
import type { Scene } from "./scene.ts";
import { mostlyShared } from "./spans.ts";
import { CLEARLY, type Subject } from "./subjects.ts";

const MOST_ITEMS = 6;
/** An item is a word or two among others, so only a part of the message will resemble it. */
const NAMED = 0.65;

/** The encoder finds the items that the message names; the language model says whether each is in or out. */
export async function readList(scene: Scene, subject: Subject, field: ChoiceField, asked: boolean): Promise<Update[]> {
  const { request, calibration } = scene;
  const held = factOf(request.facts, field.name);
  const all = [...subject.values].sort(([, a], [, b]) => b.part - a.part);
  const items = all
    .filter(([, { part }]) => part >= (asked ? NEAR.plain : NAMED))
    // Items of one list resemble each other, so words that plainly name one do not also name its neighbour.
    .filter(
      ([, near]) => !all.some(([, other]) => other.part > near.part + CLEARLY && mostlyShared(other.span, near.span)),
    )
    .slice(0, MOST_ITEMS);

  const updates: Update[] = [];
  for (const [item, near] of items) {
    const values = { item: oneLine(localize(field.values.get(item)?.label ?? {}, request.language)) };
    const { yes, no } = await scene.weigh({ prompt: "item", field: field.name, values, focus: near.span }, [
      "yes",
      "no",
    ]);
    const remove = no > yes;
    if (remove && !(Array.isArray(held) && held.includes(item))) continue;
    // Most items are named to be included, so taking one out needs more.
    const certain = near.part >= NAMED && (remove ? no >= calibration.askedChoice : yes >= calibration.likely);
    updates.push({ field: field.name, value: [item], quote: near.span.text, certain, ...(remove && { remove }) });
  }
  return updates;
}
