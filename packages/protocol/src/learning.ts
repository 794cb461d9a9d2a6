import { z } from "zod";
import { Facts, Value } from "./chat.ts";
import { LanguageQuery } from "./inbox.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";

const Words = z.string().trim().min(1).max(4_000);
const Name = z.string().min(1).max(200);

/** Where a message came, as a case of `senda eval` holds it. */
const Setting = z.object({ asked: Name.optional(), language: Name.optional(), facts: Facts });

const Misread = z.object({
  text: z.string().describe("Masked."),
  times: z.int(),
  kind: z.enum(["missed", "suggested", "corrected"]).describe("Of the latest time, as are the next three."),
  session_id: z.string(),
  at: z.string(),
  setting: Setting,
  others: Facts.describe("What it was rightly read to say of other fields."),
  value: Value.nullable().describe("The answer that most of those customers then gave, if any did."),
});
export type Misread = z.infer<typeof Misread>;

const Misses = z.object({
  questions: z
    .array(
      z.object({
        field: z.string().nullable().describe("Null for messages that came after an ending."),
        label: z.string(),
        type: z.enum(["enum", "list", "boolean", "number", "text", "photo"]).nullable(),
        options: z.array(z.object({ value: Value, label: z.string() })).describe("None if it takes no examples."),
        times: z.int(),
        messages: z.array(Misread).describe("The 50 most frequent."),
      }),
    )
    .describe("The one with most such messages first."),
});
export type Misses = z.infer<typeof Misses>;

const LearnRequest = z.strictObject({
  sources: z.strictObject({ "examples.yaml": z.string().optional(), "cases.jsonl": z.string().optional() }),
  example: z.strictObject({ field: Name, value: Value, text: Words }).optional(),
  case: z.strictObject({ text: Words, ...Setting.shape, expect: z.strictObject({ facts: Facts }) }).optional(),
});
export type LearnRequest = z.infer<typeof LearnRequest>;

const Learned = z.object({
  changes: z.record(z.string(), z.string()).describe("The new text of each file that changed."),
  examples: z.array(z.object({ field: z.string(), text: z.string() })),
  cases: z.array(z.object({ text: z.string(), asked: z.string().optional() })),
});
export type Learned = z.infer<typeof Learned>;

const Verdict = z
  .enum(["right", "abstained", "wrong", "failed"])
  .nullable()
  .describe("`failed`: the model gave no reading. Null: the case does not fit that version.");

const TriedCases = z.object({
  total: z.int().describe("The cases in the draft's cases.jsonl."),
  items: z.array(
    z.object({
      line: z.int(),
      text: z.string(),
      live: Verdict,
      draft: Verdict,
      change: z.enum(["broke", "mended"]).nullable(),
      reasons: z.array(z.string()).describe("Why the draft is not right."),
    }),
  ),
});
export type TriedCases = z.infer<typeof TriedCases>;

const { get, post } = ADMIN_TENANT;

export const LEARNING_OPERATIONS = operations({
  listMisses: get("/misses", "Messages that were not understood, only suggested or corrected at once, by question", {
    query: LanguageQuery.extend({ days: z.coerce.number().int().min(1).max(366).default(30) }),
    answer: Misses,
  }),
  learn: post("/draft/learn", "A draft's examples and cases, with one more of either. Nothing is stored", {
    body: LearnRequest,
    answer: Learned,
  }),
  tryCases: post("/draft/cases", "The next few of a draft's cases, read with the draft and with the live version", {
    body: z.strictObject({
      sources: z.record(z.string(), z.string()),
      from: z.int().min(0).default(0).describe("How many cases to pass over."),
    }),
    answer: TriedCases,
  }),
});
