import { z } from "zod";

/** The body of a webhook. It holds none of the customer's words: those are read in the console. */
export const WebhookEvent = z.object({
  format: z.literal(1),
  id: z.string().describe("The same on every attempt."),
  type: z.enum(["handoff", "needs_human", "approval"]),
  at: z.string(),
  tenant: z.string(),
  session_id: z.string(),
  turn: z.int(),
  reason: z.string(),
  urgent: z.boolean(),
  current_node: z.string(),
  flow_version: z.string(),
});
export type WebhookEvent = z.infer<typeof WebhookEvent>;

/** A webhook's receipt, and while it is pending its lease. */
export const Delivery = z.object({
  format: z.literal(1),
  event: WebhookEvent,
  state: z.enum(["pending", "delivered", "failed"]),
  attempts: z.int(),
  /** No worker sends it before this. */
  next_at: z.string(),
  /** The id of the attempt under way. */
  lease: z.string().optional(),
  /** The last attempt's HTTP status, or why it had none. */
  outcome: z.string().nullable(),
});
export type Delivery = z.infer<typeof Delivery>;

/** The hold on a `call`, a batch of an `assess` or a review. */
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
