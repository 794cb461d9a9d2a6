import { z } from "zod";
import { StringMap } from "./chat.ts";
import { Timing } from "./follow-up.ts";
import { Envelope } from "./session.ts";
import { Event, Snapshot } from "./step.ts";
import { ShopInput, TIME_INPUT } from "./turn-input.ts";

export const RunTurnRequest = z.object({
  tenant: z.string(),
  flow_version: z.string(),
  live_version: z.string(),
  trial_version: z.string().optional(),
  emergency_text: StringMap.optional(),
  shop: z.object({ url: z.string().optional(), currency: z.string().optional() }).optional(),
  shelf_revision: z.int().optional(),
  timezone: z.string().optional(),
  timing: Timing.optional(),
  snapshot: Snapshot,
  event: Event,
});
export type RunTurnRequest = z.infer<typeof RunTurnRequest>;

export const StaffTurnRequest = z.object({
  message_id: z.string(),
  staff: ShopInput,
  /** What a result cost, for its envelope. */
  work: Envelope.pick({
    model_id: true,
    prompt_version: true,
    llm_calls: true,
    tokens: true,
    latency_ms: true,
    errors: true,
  })
    .partial()
    .optional(),
});
export type StaffTurnRequest = z.infer<typeof StaffTurnRequest>;

/** Asks for the turn that is owed once a follow-up has fallen due. If none is owed, none is added. */
export const TIME_REQUEST: StaffTurnRequest = { message_id: "time", ...TIME_INPUT };
