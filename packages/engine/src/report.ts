import { type Facts, factOf } from "./facts.ts";
import type { Message } from "./message.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Voice } from "./voice.ts";

/** Each field that is known, with the quote that it rests on. The model's reason is not for the customer. */
export function reportOf(
  voice: Voice,
  fields: readonly string[],
  view: Facts,
  evidence: Snapshot["evidence"] = {},
): Message["report"] {
  return fields.flatMap((name) => {
    const field = voice.flow.fields.get(name);
    const value = factOf(view, name);
    if (!field || value === undefined) return [];
    const quote = factOf(evidence, name)?.quote || undefined;
    return [{ field: name, label: voice.plain(field.label), value, text: voice.value(field, value), quote }];
  });
}
