import { flagOf } from "#edit";
import type { Learned, Misread, Misses, Value } from "#protocol";

type Question = Pick<Misses["questions"][number], "field" | "type">;

/** What the draft's example and its case say that a message means. Null is no answer, and undefined is none saved. */
export function savedMeanings(held: Learned | undefined, { field, type }: Question, { text, setting }: Misread) {
  const keys = held?.examples.flatMap((it) => (it.field === field && it.text === text ? (it.value ?? []) : [])) ?? [];
  const saved = held?.cases.find((it) => it.text === text && it.asked === setting.asked);
  return { asExample: valueIn(keys, type), asCase: saved && (saved.facts?.[field ?? ""] ?? null) };
}

/** A value, from the keys that it stands under in examples.yaml. */
function valueIn(keys: string[], type: Question["type"]): Value | undefined {
  const [key] = keys;
  if (key === undefined || key === "unsure") return key;
  if (type === "boolean") return flagOf(key);
  if (type === "number") return Number(key);
  return type === "list" ? keys : key;
}
