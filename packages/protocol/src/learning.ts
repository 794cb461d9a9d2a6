import { z } from "zod";
import { Facts, Input, StringMap, Value } from "./chat.ts";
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
        type: Input.shape.type.nullable(),
        options: z.array(z.object({ value: Value, label: z.string() })).describe("None if it takes no examples."),
        times: z.int(),
        messages: z.array(Misread).describe("The 50 most frequent."),
      }),
    )
    .describe("The one with most such messages first."),
});
export type Misses = z.infer<typeof Misses>;

const ListPath = z
  .array(Name)
  .min(1)
  .max(2)
  .describe('The keys of a list in examples.yaml, such as ["location", "indoor"] or ["(nothing)"].');

const TeachStep = z.strictObject({ path: ListPath, language: Name, count: z.int().min(1).max(24) });
export type TeachStep = z.infer<typeof TeachStep>;

const Topic = z.object({
  kind: z.enum(["value", "near_miss", "faq", "no_faq", "nothing", "not_covered"]),
  path: ListPath,
  field: z.string().nullable().describe("The field's label."),
  label: z.string().nullable().describe("The value's label, or the FAQ's question."),
  has: z.int(),
  wants: z.int().describe("In all languages together."),
  steps: z.array(TeachStep).describe("The model calls that would fill it, in order."),
});
export type Topic = z.infer<typeof Topic>;

const TeachPlan = z.object({
  topics: z.array(Topic),
  count: z.int().describe("Examples of a value in each language. A very large flow gets fewer than were asked for."),
  left_out: z.int().describe("Lists that a very large flow has beyond these."),
});
export type TeachPlan = z.infer<typeof TeachPlan>;

const Confused = z.object({
  field: z.string().nullable().describe("The field's label. Null for the FAQs."),
  meant: z.string().nullable().describe("A value's label or an FAQ's question. Null for none of them."),
  taken: z.string().nullable(),
  texts: z.array(z.string()).describe("The examples of `meant` that were read as `taken`."),
  of: z.int().describe("How many examples `meant` has."),
});
export type Confused = z.infer<typeof Confused>;

const LearnRequest = z.strictObject({
  sources: z.strictObject({ "examples.yaml": z.string().optional(), "cases.jsonl": z.string().optional() }),
  example: z.strictObject({ field: Name, value: Value, text: Words }).optional(),
  taught: z
    .strictObject({ path: ListPath, texts: z.array(z.string()).max(100), count: z.int().min(1) })
    .optional()
    .describe("What a model wrote. The first `count` texts that are new and fit to keep go at the start of the list."),
  case: z.strictObject({ text: Words, ...Setting.shape, expect: z.strictObject({ facts: Facts }) }).optional(),
  session_id: z.string().max(100).optional().describe("The conversation that the example or the case is copied from."),
});
export type LearnRequest = z.infer<typeof LearnRequest>;

const Learned = z.object({
  changes: StringMap.describe("The new text of each file that changed."),
  added: z.array(z.string()).describe("The texts of `taught` that were kept."),
  examples: z
    .array(
      z.object({
        field: z.string(),
        value: z.string().optional().describe("As examples.yaml writes it."),
        text: z.string(),
      }),
    )
    .describe("Those of the fields' values."),
  cases: z.array(
    z.object({ text: z.string(), asked: z.string().optional(), facts: Facts.optional().describe("What it expects.") }),
  ),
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

const Labelled = z.strictObject({ sources: StringMap, language: Name.optional().describe("Of the labels.") });

const { get, post } = ADMIN_TENANT;

export const LEARNING_OPERATIONS = operations({
  listMisses: get("/misses", "Messages that were not understood, only suggested or corrected at once, by question", {
    query: LanguageQuery.extend({ days: z.coerce.number().int().min(1).max(366).default(30) }),
    answer: Misses,
  }),
  learn: post("/draft/learn", "A draft's examples and cases, with more of either. The draft is not stored", {
    body: LearnRequest,
    answer: Learned,
  }),
  tryCases: post("/draft/cases", "The next few of a draft's cases, read with the draft and with the live version", {
    body: z.strictObject({
      sources: StringMap,
      from: z.int().min(0).default(0).describe("How many cases to pass over."),
    }),
    answer: TriedCases,
  }),
  planTeaching: post("/draft/teach/plan", "How many examples a draft has, and the steps that would write the rest", {
    body: Labelled,
    answer: TeachPlan,
  }),
  writeExamples: post("/draft/teach/step", "The messages that the model writes for one step. Nothing is stored", {
    body: z.strictObject({ sources: StringMap, step: TeachStep }),
    answer: z.object({
      texts: z.array(z.string()).describe("For `taught` of /draft/learn. None for an unusable reply."),
    }),
  }),
  listConfusions: post("/draft/teach/confusions", "The answers that a draft's examples do not yet tell apart", {
    body: Labelled,
    answer: z.object({ confusions: z.array(Confused).describe("The worst first.") }),
  }),
});
