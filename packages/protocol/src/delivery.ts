import { z } from "zod";
import { Facts, StringMap } from "./chat.ts";

/** One address, with nothing in it that a mail's header could take for a second. */
export const isMailbox = (text: string) =>
  text.length <= 254 && /^[\p{L}\p{N}.!#$%&'*+/=?^_`{|}~-]+@[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)*$/u.test(text);

/** The body of a webhook, or what a mail is about. It holds none of the customer's words but their contact details. */
export const WebhookEvent = z.object({
  format: z.literal(1),
  id: z.string().describe("The same on every attempt."),
  type: z
    .enum(["handoff", "needs_human", "approval", "contact", "reminder", "reply"])
    .describe("The last two are only ever mailed."),
  at: z.string(),
  tenant: z.string(),
  session_id: z.string(),
  turn: z.int(),
  reason: z.string(),
  urgent: z.boolean(),
  current_node: z.string(),
  flow_version: z.string(),
  contact: Facts.optional().describe("On `contact`: every detail given so far, by field."),
  phones: StringMap.optional().describe("With it: the valid phone numbers among them, as +5491155550100."),
  session_ids: z
    .array(z.string())
    .optional()
    .describe("On a notice that gathers conversations with unread words: all of them. `session_id` is the first."),
});
export type WebhookEvent = z.infer<typeof WebhookEvent>;

export const MailCause = z.enum(["not_set_up", "unreachable", "tls", "sign_in", "refused", "bad_address"]);
export type MailCause = z.infer<typeof MailCause>;

/** The receipt of a webhook or a mail, and while it is pending its lease. */
export const Delivery = z.object({
  format: z.literal(1),
  event: WebhookEvent,
  channel: z.enum(["staff_mail", "customer_mail", "reminder_mail"]).optional().describe("Absent for a webhook."),
  state: z
    .enum(["pending", "delivered", "failed", "withheld"])
    .describe("A reminder is `withheld` when its `outcome` is `cancelled`, `stopped` or `too_many`."),
  attempts: z.int(),
  /** No worker sends it before this. */
  next_at: z.string(),
  /** The id of the attempt under way. */
  lease: z.string().optional(),
  /** The last attempt's HTTP status or mail server's answer, or why it had none. */
  outcome: z.string().nullable(),
  cause: MailCause.optional(),
  /** The addresses that have the mail already, while others are still tried. */
  reached: z.array(z.string()).optional(),
});
export type Delivery = z.infer<typeof Delivery>;

/** The receipt of a month's report, which is named by that month, and while it is pending its lease. */
export const ReportDelivery = z.object({
  format: z.literal(1),
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: z.int(),
  until: z.string(),
  holder: z.string().optional(),
  /** The addresses that have it. */
  reached: z.array(z.string()),
});
export type ReportDelivery = z.infer<typeof ReportDelivery>;

/** One notice to staff of words that nobody has read. Its time is in milliseconds. */
const UnreadNotice = z.object({
  id: z.string(),
  /** An `alone` notice is for one conversation. Any other takes in more while `gathering`, and is sent once `closed`. */
  state: z.enum(["alone", "gathering", "closed"]),
  due: z.number(),
  members: z.array(z.object({ session_id: z.string(), turn: z.int() })).readonly(),
});
export type UnreadNotice = z.infer<typeof UnreadNotice>;

/** A tenant's notices of unread words that are still owed. */
export const UnreadQueue = z.object({
  format: z.literal(1),
  /** The notices since the last quiet spell, and when the latest was due. */
  count: z.int(),
  last_due: z.number(),
  notices: z.array(UnreadNotice).readonly(),
});
export type UnreadQueue = z.infer<typeof UnreadQueue>;

/** The lease on a `call`, a batch of an `assess` or a review. */
export const Lease = z.object({
  format: z.literal(1),
  attempts: z.int(),
  until: z.string(),
  holder: z.string().optional(),
});
export type Lease = z.infer<typeof Lease>;

/** The answer to a write of the admin API, kept for a repeat of its `message_id`. */
export const Receipt = z.object({
  format: z.literal(1),
  at: z.string(),
  request: z.string(),
  answer: z.unknown().optional(),
});
export type Receipt = z.infer<typeof Receipt>;

/** Says that a session has an entry in the schedule. Its name tells which. */
export const ScheduleNote = z.object({ format: z.literal(1) });

/** An address that wants no more reminders from a shop. It is named by a keyed hash, and outlives any erasure. */
export const ReminderStop = z.object({ format: z.literal(1), at: z.string() });
