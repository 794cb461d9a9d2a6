import { isObject, type Saved, settingOf, valueAt, withTextByLanguage } from "./box-text.ts";
import type { Box, BoxId } from "./boxes.ts";

/** The text of each box that was changed, by its key. */
export type Edits = Readonly<Record<string, string>>;
export type Patch = Record<string, unknown>;

/** Emptying one of these turns off all that it belongs to. */
const SWITCHES: readonly BoxId[] = ["webhook.url", "whatsapp.phone_number_id", "endpoints.*.url"];

/** A JSON merge patch that names only the changed boxes, so that it undoes nothing that a colleague has saved. */
export function patchOf(boxes: readonly Box[], edits: Edits, saved: Saved, firstLanguage: string): Patch {
  const patch: Patch = {};
  const changes = boxes.flatMap((box) => {
    const text = edits[box.key];
    return text === undefined ? [] : { ...box, value: settingOf(box, text) };
  });
  // A merge would drop a plain text, which is no object, when another language is added.
  if (changes.some(({ id }) => id === "emergency_text.*") && !isObject(saved.emergency_text))
    patch.emergency_text = withTextByLanguage(saved, firstLanguage).emergency_text;

  for (const { path, value } of changes) put(patch, path, value);
  for (const { id, path, value } of changes)
    if (SWITCHES.includes(id) && value === null && valueAt(saved, path) !== undefined)
      put(patch, path.slice(0, -1), null);
  if (valueAt(patch, ["catalogue", "url"]) === null) put(patch, ["catalogue", "secret"], null);
  return patch;
}

function put(target: Patch, [part = "", ...rest]: readonly string[], value: unknown): void {
  if (rest.length === 0) target[part] = value;
  else {
    const inner = valueAt(target, [part]);
    target[part] = isObject(inner) ? inner : {};
    put(target[part] as Patch, rest, value);
  }
}

/** The days that conversations will be kept, if that is fewer than now. */
export function shortenedRetention({ retention_days: days }: Patch, saved: Saved): number | undefined {
  return typeof days === "number" && days > 0 && days < Number(saved.retention_days ?? Infinity) ? days : undefined;
}
