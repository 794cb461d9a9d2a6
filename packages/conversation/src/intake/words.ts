import { type Flow, hasEmergency, mistyped, UNSURE, vitalFields } from "#engine";
import type { TurnInput } from "#protocol";

/** Whether words that are no answer to the bot can matter: to a guard, a safety rule or an emergency. */
export const listens = (flow: Flow) => hasEmergency(flow) || vitalFields(flow).length > 0;

/** All that a customer typed in one request, as a message or into boxes. */
export function wordsIn(flow: Flow, { text, answers = {} }: Pick<TurnInput, "text" | "answers">): string | undefined {
  if (text !== undefined) return text;
  const typed = Object.entries(answers).flatMap(([name, value]) => {
    const field = flow.fields.get(name);
    if (field?.type !== "text" || typeof value !== "string" || value === UNSURE) return [];
    // A good address holds no words, and nor does a phone number, good or bad.
    const isWordless = field.format && (!mistyped(field, value) || !/\p{L}/u.test(value));
    return (!isWordless && value.trim()) || [];
  });
  return typed.length > 0 ? typed.join("\n") : undefined;
}
