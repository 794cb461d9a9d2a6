import { type ChoiceField, factOf, localize, type Update } from "#engine";
import { NEAR } from "./calibration.ts";
import { judgeClaim } from "./judge-claim.ts";
import type { Scene } from "./scene.ts";
import type { Subject } from "./subjects.ts";

const MOST_ITEMS = 5;

/** Asks of each item near the message whether it is so. A denied item is removed if the list holds it. */
export async function readList(scene: Scene, subject: Subject, field: ChoiceField, asked: boolean): Promise<Update[]> {
  const { request } = scene;
  const held = factOf(request.facts, field.name);
  const items = [...subject.values]
    .filter(([, near]) => near.score >= (asked ? NEAR.faint : NEAR.possible))
    .sort(([, a], [, b]) => b.score - a.score)
    .slice(0, MOST_ITEMS);

  const updates: Update[] = [];
  for (const [item, near] of items) {
    const [name, label] = [field.label, field.values.get(item)?.label ?? {}].map((text) =>
      localize(text, request.language),
    );
    const { value, certain } = (await judgeClaim(scene, field, `${name}: ${label}`, near)).verdict ?? {};
    const remove = value === false;
    if (certain === undefined || (remove && !(Array.isArray(held) && held.includes(item)))) continue;
    updates.push({ field: field.name, value: [item], quote: near.span.text, certain, ...(remove && { remove }) });
  }
  return updates;
}
