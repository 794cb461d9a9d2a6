import { LINK_DAYS, type Tenant } from "#conversation";
import { isTimeTurn, type SessionHead, type StoredTurn } from "#protocol";
import { ignoreUnreadable, type Session } from "#store";
import { TIME_UNITS } from "#text";
import { receiptOf } from "../notices/deliver.ts";
import type { WorkerPorts } from "../ports.ts";
import { receiptNameOf, remindersOf } from "./asked-for.ts";

// Retention spares a conversation until its reminders have been sent, and could be answered for a week.

const TO_ANSWER_MS = LINK_DAYS * TIME_UNITS.day;
const LONGEST_LINK_DAYS = 30;

/** Time passing does not count as use, or a chat that was left open would keep itself. */
export function idleSince(session: Session): string {
  let turn = session.last;
  while (isTimeTurn(turn)) turn = session.turn(turn.turn - 1) as StoredTurn;
  return turn.at;
}

/** How many days a reminder's link can promise: no more than retention leaves the conversation. */
export function linkDays({ settings: { retentionDays = Infinity } }: Tenant, session: Session, now: Date): number {
  const left = Math.floor(retentionDays - (now.getTime() - Date.parse(idleSince(session))) / TIME_UNITS.day);
  return Math.max(LINK_DAYS, Math.min(left, LONGEST_LINK_DAYS));
}

/** For the index, so that retention does not read a waiting conversation. The extra day allows for the night. */
export function keptUntil(head: SessionHead): string | undefined {
  const last = Math.max(...remindersOf(head).map(({ due }) => Date.parse(due)));
  return last > -Infinity ? new Date(last + TIME_UNITS.day + TO_ANSWER_MS).toISOString() : undefined;
}

/** Goes by what has happened, since an outage may have delayed a reminder by any time. */
export async function isKeptForReminder(ports: WorkerPorts, session: Session): Promise<boolean> {
  for (const followUp of remindersOf(session.head)) {
    if (!followUp.is_due) return true;
    const receipt = await receiptOf({ ports, session }, receiptNameOf(followUp)).get().catch(ignoreUnreadable);
    if (receipt?.state === "pending") return true;
    const remindedAt = receipt?.state === "delivered" ? receipt.next_at : session.last.at;
    if (Date.parse(remindedAt) + TO_ANSWER_MS > ports.now().getTime()) return true;
  }
  return false;
}
