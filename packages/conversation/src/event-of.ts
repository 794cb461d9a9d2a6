import type { Event, Reading, StoredTurn } from "#protocol";

/** The engine's event for a turn, whether it is being taken or replayed. */
export function eventOf({ turn, input, model }: Pick<StoredTurn, "turn" | "input" | "model">): Event {
  if (input.staff) {
    const { action, text, result = { node: "", facts: {} } } = input.staff;
    if (action === "shelf") return { type: action };
    return action === "result" ? { type: "result", result } : { type: "staff", action, text };
  }
  if (input.text !== undefined) return model ? eventOfReading(model.reading) : { type: "to_staff" };
  if (input.action) return { type: "action", action: input.action };
  return { type: turn === 0 ? "start" : "answers", answers: input.answers ?? {} };
}

export function eventOfReading(reading: Reading | null): Event {
  return reading ? { type: "reading", reading } : { type: "unread" };
}
