import { LINK_DAYS } from "#conversation";
import type { SessionHead } from "#protocol";
import { ignoreUnreadable, type Session } from "#store";
import { receiptOf } from "../notices/deliver.ts";
import type { WorkerPorts } from "../ports.ts";
import { receiptNameOf, remindersOf } from "./asked-for.ts";

// Retention spares a conversation until its reminders have been sent, and could be answered for a week.

const DAY_MS = 86_400_000;
const TO_ANSWER_MS = LINK_DAYS * DAY_MS;

/** For the index, so that retention does not read a waiting conversation. The extra day allows for the night. */
export function keptUntil(head: SessionHead): string | undefined {
  const last = Math.max(...remindersOf(head).map(({ due }) => Date.parse(due)));
  return last > -Infinity ? new Date(last + DAY_MS + TO_ANSWER_MS).toISOString() : undefined;
}

/** Goes by what has happened, since an outage may have delayed a reminder by any time. */
export async function isKeptForReminder(ports: WorkerPorts, session: Session, cutoff: string): Promise<boolean> {
  const keptIfAfter = Math.min(Date.parse(cutoff), ports.now().getTime() - TO_ANSWER_MS);
  for (const followUp of remindersOf(session.head)) {
    if (!followUp.is_due) return true;
    const receipt = await receiptOf({ ports, session }, receiptNameOf(followUp)).get().catch(ignoreUnreadable);
    if (receipt?.state === "pending") return true;
    const remindedAt = receipt?.state === "delivered" ? receipt.next_at : session.last.at;
    if (Date.parse(remindedAt) > keptIfAfter) return true;
  }
  return false;
}
