import { type Flow, MESSAGE_LENGTH, refusals } from "#engine";
import type { Answers, Facts, StoredTurn, TurnInput } from "#protocol";
import type { Session } from "#store";
import { Refusal } from "./refusal.ts";

const MAX_TURNS = 500;
const MAX_BYTES = 5 * 1024 * 1024;

export function admitAnswers(flow: Flow, facts: Facts, answers: Answers | undefined): void {
  const refused = refusals(flow, facts, answers ?? {});
  if (refused.length > 0)
    throw new Refusal(
      "invalid_answer",
      refused
        .slice(0, 10)
        .map(({ message }) => message)
        .join(" "),
    );
}

/** A text field may raise the limit for the message that answers it. */
export function admitText(flow: Flow, asked: string | undefined, text: string): void {
  const field = asked === undefined ? undefined : flow.fields.get(asked);
  const limit = Math.max(MESSAGE_LENGTH, field?.type === "text" ? field.maxLength : 0);
  if (text.length > limit && [...text].length > limit) {
    throw new Refusal("message_too_long", `A message takes at most ${limit} characters.`);
  }
}

/** A full session can still be handed to a person, once. */
export function admitTurn(session: Session, input: TurnInput): void {
  if (input.staff || (session.last.turn - (session.head.staff_turns ?? 0) < MAX_TURNS && session.size < MAX_BYTES))
    return;
  if (input.action === "handoff" && session.last.input.action !== "handoff") return;
  throw new Refusal(
    "session_full",
    `A session takes at most ${MAX_TURNS} turns and 5 MB. Start a new one, or ask for a person.`,
  );
}

/** The turn that this very request already made, if it did. */
export function repeatOf(session: Session, messageId: string, input: TurnInput): StoredTurn | undefined {
  const turn = session.find(messageId);
  if (turn && contentOf(turn.input) !== contentOf(input)) {
    throw new Refusal("message_id_reused", "This message_id was already used for a different message.");
  }
  return turn;
}

function contentOf({ text, action, answers, staff }: TurnInput): string {
  return JSON.stringify([text, action, staff, Object.entries(answers ?? {}).sort(([a], [b]) => (a < b ? -1 : 1))]);
}
