import { z } from "zod";
import { ChannelName } from "./channel.ts";
import { Message, Offer, Question, Result, Status, Strings, Value } from "./chat.ts";
import { Timing } from "./follow-up.ts";
import { Effect, Overtaken, Reading, Route, Snapshot, Stepped } from "./step.ts";
import { TurnInput } from "./turn-input.ts";

/** How a turn came about. It holds none of the customer's words. */
export const Envelope = z.object({
  session_id: z.string(),
  current_node: z.string(),
  route: Route,
  product_ids: Strings,
  flow_version: z.string(),
  release: z.string(),
  model_id: z.string().nullable(),
  prompt_version: z.string().nullable(),
  llm_calls: z.int(),
  tokens: z.object({ input: z.int(), output: z.int() }),
  latency_ms: z.number(),
  errors: z.array(z.object({ code: z.string(), detail: z.string() })).readonly(),
  trace_id: z.string(),
});
export type Envelope = z.infer<typeof Envelope>;

/** A turn holds what changed and not the whole state, so that a session grows linearly. */
export const StoredTurn = z.object({
  message_id: z.string().nullable(),
  turn: z.int(),
  at: z.string(),
  input: TurnInput,
  /** The field of the question that the customer had before them. */
  asked: z.string().optional(),
  model: z
    .object({ reading: Reading.nullable(), raw: z.string().nullable(), prompt_hash: z.string().nullable() })
    .optional(),
  overtaken: Overtaken.optional(),
  rules: Stepped.shape.rules,
  /** On the first turn after an earlier engine's: the snapshot that it began from, which no replay could give. */
  resumed_from: Snapshot.optional(),
  /** The hash of the snapshot that the turn left. */
  snapshot_hash: z.string().optional(),
  shelf: Stepped.shape.shelf,
  timing: Timing.optional(),
  later_feedback: Stepped.shape.later_feedback,
  /** The version that the product gate obeyed, when it was not the session's own. */
  live_version: z.string().optional(),
  /** The version on trial, which the gate obeyed as well. */
  trial_version: z.string().optional(),
  changes: z
    .array(
      z.object({
        field: z.string(),
        value: Value.nullable(),
        source: z.enum(["button", "model", "rule", "approve", "call", "assess"]),
      }),
    )
    .readonly(),
  messages: z.array(Message).readonly(),
  question: Question.nullable(),
  offers: z.array(Offer).readonly().optional(),
  status: Status,
  result: Result.optional(),
  handoff_reason: z.string().nullable(),
  effects: z.array(Effect).readonly(),
  envelope: Envelope,
  /** HMAC of this turn and the one before. */
  mac: z.string(),
});
export type StoredTurn = z.infer<typeof StoredTurn>;

/** The turns after staff last resolved the conversation, or all of them if they never did. */
export const sinceResolved = (turns: readonly StoredTurn[]) =>
  turns.slice(turns.findLastIndex(({ input }) => input.staff?.action === "resolve") + 1);

/** A session document is this, with `turns` as its last key. */
export const SessionHead = z.object({
  format: z.literal(2),
  tenant: z.string(),
  id: z.string(),
  token_hash: z.string(),
  flow_version: z.string(),
  created_at: z.string(),
  /** Turns that were not the customer's, and do not count against their limit. */
  staff_turns: z.int().optional(),
  /** Made by `senda demo`, not by a customer. */
  generated: z.boolean().optional(),
  /** When the trial began under which it was started, on either version. */
  trial: z.string().optional(),
  /** Absent for the chat API. */
  channel: ChannelName.optional(),
  snapshot: Snapshot,
});
export type SessionHead = z.infer<typeof SessionHead>;

/** The last turn that each side has had on a screen. */
export const Seen = z.object({
  format: z.literal(1),
  staff: z.int().optional(),
  /** The same for each member of staff. Where it is absent, `staff` counts for them all. */
  readers: z.array(z.object({ name: z.string(), turn: z.int() })).optional(),
  customer: z.int().optional(),
});
export type Seen = z.infer<typeof Seen>;

export const Photo = z.object({ format: z.literal(1), jpeg: z.string().describe("In base64.") });
export type Photo = z.infer<typeof Photo>;

/** A piece of a voice note, video or document, exactly as the customer sent it. */
export const FilePart = z.object({ format: z.literal(1), bytes: z.string().describe("In base64.") });
export type FilePart = z.infer<typeof FilePart>;

/** How a tenant's sessions are indexed. It is in the object store, so that every process indexes them alike. */
export const IndexSettings = z.object({
  format: z.literal(1),
  /** Keys the hashes by which sensitive values are found. */
  key: z.string(),
  zone: z.string().optional(),
  /** The zone of every row, once they have all been written again. */
  filed_in: z.string().optional(),
});
export type IndexSettings = z.infer<typeof IndexSettings>;
