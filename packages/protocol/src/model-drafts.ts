import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { Accept, Cautions } from "./catalogue.ts";
import { StringMap, Strings } from "./chat.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";

const Words = z.string().trim().min(1).max(8_000);

const ModelDraftSummary = z.object({
  id: z.string(),
  tenant: z.string(),
  description: z.string(),
  status: z.enum(["drafting", "waiting", "checking", "writing", "written", "rejected", "failed"]),
  running: z
    .boolean()
    .describe("A process is at work on it. If none is and it neither waits nor has ended, continue it."),
  editor: z.string().optional().describe("The account into whose editor's draft it goes. Nobody else sees it."),
  updated_at: z.string(),
  expires_at: z.string(),
});
export type ModelDraftSummary = z.infer<typeof ModelDraftSummary>;

const InStaffLanguages = StringMap.describe("In words, under `en` and `es`.");
const WarnedProduct = z.object({ id: z.string(), name: z.string(), warnings: z.string() });

const ProposedRule = z.object({
  id: z.string().describe("Stays the same while the rule does, and so does its verdict."),
  kind: z.enum(["only_if", "never_together", "safe"]),
  verdict: z.enum(["confirmed", "rejected"]).nullable().describe("A rejected rule is not in `after`."),
  yaml: z.string(),
  products: z.array(WarnedProduct).readonly().describe("The first 20 that it covers, those with warnings first."),
  product_count: z.int(),
  where: InStaffLanguages.optional(),
  only_if: InStaffLanguages.optional(),
  because: InStaffLanguages.optional(),
  basis: z
    .object({
      quote: z.string(),
      source: z.enum(["description", "notes", "product"]),
      name: z.string().optional().describe("Of the file or the product."),
    })
    .nullable()
    .describe("The shop's own words that it rests on. Null when it is the model's idea."),
});
export type ProposedRule = z.infer<typeof ProposedRule>;

const DraftRemark = z.object({
  kind: z.enum(["left_out", "assumed"]),
  by: z.enum(["model", "senda"]),
  message: z.string(),
  code: z.string().optional().describe("With `params`, Senda's message as data."),
  params: z.record(z.string(), z.unknown()).optional(),
});
export type DraftRemark = z.infer<typeof DraftRemark>;

const ModelDraftView = ModelDraftSummary.extend({
  hash: z.string().nullable().describe("Of `before` and `after`. A decision names it."),
  before: StringMap,
  after: StringMap.nullable().describe(
    "Every file as it would be. Null until the model has given a draft that can be drawn.",
  ),
  changes: Strings.describe("What the person has asked to change."),
  findings: Strings.describe("What last went back to the model, or ended the draft."),
  repairs: z.int().describe("How often findings went back to the model."),
  notice: z
    .object({
      code: z.enum([
        "repaired",
        "files_changed",
        "model_failed",
        "check_stopped",
        "write_failed",
        "gave_up",
        "declined",
      ]),
      detail: z.string(),
    })
    .nullable()
    .describe("Why it waits again, or why it failed."),
  rules: z.array(ProposedRule).readonly().describe("Each needs a verdict before the draft can be approved."),
  uncovered: z
    .object({
      count: z.int(),
      products: z
        .array(WarnedProduct.extend({ recommended: z.boolean() }))
        .readonly()
        .describe("The first 50."),
    })
    .describe("Products with warnings that no safety rule covers, the recommended ones first."),
  left_out: z.array(DraftRemark).readonly().describe("What the draft leaves out or assumes."),
  teaching: z
    .object({ done: z.int(), total: z.int() })
    .nullable()
    .describe("While the model writes examples: its calls so far, and in all."),
  tests: z.int().describe("How many tests the written files passed."),
  approved_by: z.string().nullable(),
  cautions: Cautions.optional().describe("While it waits."),
});
export type ModelDraftView = z.infer<typeof ModelDraftView>;

const ModelDraftList = z.object({
  model: z.object({ id: z.string(), fit: z.enum(["none", "small", "able"]) }),
  items: z.array(ModelDraftSummary).describe("Newest first."),
});
export type ModelDraftList = z.infer<typeof ModelDraftList>;

const RuleIds = z.array(z.string().max(64)).max(500).optional();

const Decision = z.discriminatedUnion("action", [
  AdminWrite.extend({ action: z.literal("approve"), hash: z.string().max(64), accept: Accept }),
  AdminWrite.extend({ action: z.literal("changes"), hash: z.string().max(64), text: Words }),
  AdminWrite.extend({ action: z.literal("rules"), hash: z.string().max(64), confirm: RuleIds, reject: RuleIds }),
  AdminWrite.extend({ action: z.enum(["reject", "continue"]) }),
]);

const { get, post } = ADMIN_TENANT;
const ACCEPTED = { status: 202, answer: z.object({ id: z.string() }) } as const;

export const MODEL_DRAFT_OPERATIONS = operations({
  listDrafts: get("/drafts", "The model's drafts", { answer: ModelDraftList }),
  startDraft: post("/drafts", "Have the model draft a flow or a change, in the background", {
    ...ACCEPTED,
    body: AdminWrite.extend({
      description: Words,
      replace: z.boolean().optional().describe("A new flow in place of the live one."),
      into: z
        .enum(["live", "editor"])
        .optional()
        .describe("`editor`: it builds on your draft in the editor, and once approved goes there. Default: `live`."),
      from: z
        .array(z.strictObject({ name: z.string().min(1).max(200), base64: z.base64() }))
        .max(10)
        .optional(),
    }),
  }),
  readDraft: get("/drafts/{id}", "One draft in full", { answer: ModelDraftView }),
  decideDraft: post(
    "/drafts/{id}/decision",
    "Approve a draft, which publishes it if it passes; or reject, change or continue it, or decide on its safety rules",
    { ...ACCEPTED, body: Decision },
  ),
});
