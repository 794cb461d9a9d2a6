import { z } from "zod";
import { Action, Answers, Message, Question, State } from "./chat.ts";
import { Effect, Envelope, Reading, Route, Snapshot, StaffInput, TaskResult } from "./session.ts";

const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("start"), answers: Answers }),
  z.object({ type: z.literal("answers"), answers: Answers }),
  z.object({ type: z.literal("action"), action: Action }),
  z.object({ type: z.literal("reading"), reading: Reading }),
  z.object({ type: z.literal("unread") }),
  z.object({ type: z.literal("to_staff") }),
  z.object({ type: z.literal("result"), result: TaskResult }),
  z.object({
    type: z.literal("staff"),
    action: StaffInput.shape.action.exclude(["result"]),
    text: z.string().optional(),
  }),
]);

export const RunTurnRequest = z.object({
  tenant: z.string(),
  flow_version: z.string(),
  live_version: z.string(),
  emergency_text: z.record(z.string(), z.string()).optional(),
  snapshot: Snapshot,
  event: Event,
});
export type RunTurnRequest = z.infer<typeof RunTurnRequest>;

export const RunTurnResponse = z.object({
  snapshot: Snapshot,
  messages: z.array(Message),
  effects: z.array(Effect),
  question: Question.nullable(),
  state: State,
  route: Route,
});

export const StaffTurnRequest = z.object({
  message_id: z.string(),
  staff: StaffInput,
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
