import type { Delivery, WebhookEvent } from "#protocol";
import { ignoreUnreadable, referenceOf } from "#store";
import type { WorkerPorts } from "../ports.ts";
import { mailWords } from "./words.ts";

/** A long thread names only its latest mails, so that the header stays short. */
const MOST_NAMED = 10;

/** The same for replies and reminders, since some mail programs start a new thread when the subject changes. */
export const customerSubject = (shop: string, language: string, id: string) =>
  `${shop} · ${mailWords(language)("your_conversation")} ${referenceOf(id)}`;

/** The ids of the mails about this conversation that the same side, staff or the customer, has got. Oldest first. */
export async function earlierMails({ sessions }: WorkerPorts, channel: Delivery["channel"], event: WebhookEvent) {
  // A damaged receipt must not hold back a mail.
  const receipts = await sessions.of(event.tenant, event.session_id, "deliveries").all().catch(ignoreUnreadable);
  const isSameSide = (other: Delivery["channel"]) =>
    other !== undefined && (other === "staff_mail") === (channel === "staff_mail");
  return (receipts ?? [])
    .filter((receipt) => isSameSide(receipt.channel) && receipt.state === "delivered")
    .sort((a, b) => a.next_at.localeCompare(b.next_at))
    .slice(-MOST_NAMED)
    .map((receipt) => receipt.event.id);
}
