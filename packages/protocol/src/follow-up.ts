import { z } from "zod";
import { type ReadonlyInfer, Result, Strings } from "./chat.ts";

/** What the engine is told of time. Only a flow that waits, asks later or reads `month` gets it. */
export const Timing = z.object({
  at: z.string(),
  /** From 1 to 12, in the tenant's time zone. */
  month: z.int(),
  /** How a reminder would reach this customer. Absent: none can. */
  remind_by: z.enum(["mail", "channel"]).optional(),
  /** What falls due after this time could not be reminded of. Absent: there is no such time. */
  remind_until: z.string().optional(),
});
export type Timing = ReadonlyInfer<typeof Timing>;

/** Something to come back to: the end of a `wait`, or the question whether an ending's advice worked. */
export const FollowUp = z.object({
  kind: z.enum(["wait", "feedback"]),
  problem: z.int(),
  node: z.string(),
  lap: z.int(),
  due: z.string(),
  /** The products whose cards stood. */
  product_ids: Strings,
  /** A turn has been taken for its time. */
  is_due: z.boolean(),
  /** The customer has asked to be reminded of it. */
  reminder: z.boolean(),
  /** Its question has stood in a reply to the customer, so they have seen it. */
  was_asked: z.boolean().optional(),
});
export type FollowUp = ReadonlyInfer<typeof FollowUp>;

/** The customer's word on advice that was asked about later, perhaps during another problem. */
export const LaterFeedback = FollowUp.pick({ problem: true, node: true, product_ids: true }).extend({ result: Result });
export type LaterFeedback = ReadonlyInfer<typeof LaterFeedback>;
