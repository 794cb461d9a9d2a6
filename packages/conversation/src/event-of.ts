import type { Event, Reading, StoredTurn } from "#protocol";

type Told = Pick<StoredTurn, "turn" | "input"> & { readonly model?: { readonly reading: Reading | null } | undefined };

/** The engine's event for a turn, whether it is being taken or replayed. */
export function eventOf({ turn, input, model }: Told): Event {
  if (input.staff) {
    const { action, text, photo, result = { node: "", facts: {} } } = input.staff;
    if (action === "shelf") return { type: action };
    return action === "result" ? { type: "result", result } : { type: "staff", action, text, photo };
  }
  if (input.text !== undefined) return model ? eventOfReading(model.reading) : { type: "to_staff" };
  if (input.action) return { type: "action", action: input.action };
  if (input.photo && !input.answers) return { type: "to_staff" };
  const answers = input.answers ?? {};
  return turn === 0 ? { type: "start", answers } : { type: "answers", answers, reading: model?.reading };
}

export function eventOfReading(reading: Reading | null): Event {
  return reading ? { type: "reading", reading } : { type: "unread" };
}
