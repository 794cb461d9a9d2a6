import { type Flow, guardAndSafetyFields } from "#engine";
import { type Action, isTimeTurn, type Question, type StoredTurn } from "#protocol";
import type { Session } from "#store";
import type { Tenant } from "../tenants/tenant.ts";
import { owedTimeTurn } from "./due.ts";
import type { Turns } from "./turns.ts";

/** Whether what has fallen due comes before a message with this action. Any other action means what it did when its button was shown. */
export const passesTime = (action: Action | undefined) => !action || action === "remind";

/** If a follow-up has fallen due, adds the turn that ends its wait or asks its question. */
export async function passTime(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  const pending = owedTimeTurn(session, turns.ports.now());
  return pending ? (await turns.commit(tenant, session, pending)).session : session;
}

/**
 * The question that a message answers: the one that the customer had seen. One who comes back from a wait with a
 * result answers the question after it, unseen. But a bare yes, free text or a choice about safety is not guessed at.
 */
export function questionAnswered(flow: Flow, session: Session, seenTurn: number): Question | null {
  const seen = session.turn(seenTurn);
  const { last } = session;
  const hasWaited = last.turn > seenTurn && isTimeTurn(last) && seen?.status === "waiting" && !seen.question;
  if (!hasWaited || !last.question) return seen?.question ?? null;
  const { field, type } = last.question;
  const isSafeChoice =
    ["enum", "list"].includes(type) && !guardAndSafetyFields(flow).some(({ name }) => name === field);
  return type === "number" || isSafeChoice ? last.question : null;
}

/** The time turns just before a customer's turn that they had not seen. With no `after`, those that it brought about. */
export function unseenTimeTurns(session: Session, { turn, input, at, envelope, timing }: StoredTurn): StoredTurn[] {
  const began = Date.parse(at) - envelope.latency_ms;
  const isUnseen = (it: StoredTurn) => (input.after === undefined ? Date.parse(it.at) >= began : it.turn > input.after);
  const unseen: StoredTurn[] = [];
  if (!timing || input.after === turn - 1) return unseen;
  for (let it = session.turn(turn - 1); it && isTimeTurn(it) && isUnseen(it); it = session.turn(it.turn - 1))
    unseen.unshift(it);
  return unseen;
}
