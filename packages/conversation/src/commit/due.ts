import { nextDueTime } from "#engine";
import { type SessionHead, TIME_INPUT } from "#protocol";
import type { Session } from "#store";
import type { PendingTurn } from "./record.ts";

/** In milliseconds. Not positive when a turn is owed, and infinite when none will be. */
export const timeUntilDue = ({ snapshot }: SessionHead, now: Date) => nextDueTime(snapshot) - now.getTime();

/** The turn that ends a wait or asks a later question, if one has fallen due. */
export function owedTimeTurn(session: Session, now: Date): PendingTurn | undefined {
  const isOwed = ({ head }: Session) => timeUntilDue(head, now) <= 0;
  // The id is the same for every tab and server that notices, so that the customer is told once.
  const pending = { messageId: `time\n${session.last.turn}`, input: TIME_INPUT, began: now, isOwed };
  return isOwed(session) ? pending : undefined;
}
