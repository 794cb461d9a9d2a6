import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { Accept, Acceptance, Cautions, ChangedCell } from "./catalogue.ts";
import { ChannelName, OutboundMessage, TickedItems } from "./channel.ts";
import {
  Action,
  Answers,
  Facts,
  Figure,
  Message,
  Offer,
  Question,
  State,
  StringMap,
  Strings,
  SummaryItem,
} from "./chat.ts";
import { Breach, Exploration, ToldBreach } from "./exploration.ts";
import { LanguageQuery, MapQuery } from "./inbox.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";
import { Snapshot } from "./step.ts";
import { TestFault } from "./test-fault.ts";
import { LivePointer } from "./version.ts";

export const Language = z.string().regex(/^[a-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$/);
export const Sources = StringMap.describe(
  "Every file, by name: flows.yaml and the files that it includes, its tables as .csv, images/<name> in base64, examples.yaml, cases.jsonl, products and faq as .yaml or .csv, catalogue as .csv, .tsv, .txt or .xml, catalogue.mapping.yaml, and tests/<name>.yaml. Never tenant.yaml.",
);
const Base = z.string().max(64).describe("The live version that the edit began from. A stale one gives 409.");
const Counterexample = z.object({
  facts: Facts,
  laps: z.array(Facts).readonly().optional().describe("The facts each time that it was led back."),
  path: Strings,
});

export const DraftFinding = z.object({
  rule: z.string(),
  severity: z.enum(["error", "warning"]),
  file: z.string().describe("As named in `sources`."),
  line: z.int(),
  column: z.int(),
  length: z.int().optional(),
  message: z.string(),
  hint: z.string().optional(),
  code: z.string().describe("Names the message, whatever its words."),
  params: z.record(z.string(), z.unknown()),
  advice: z
    .object({ code: z.string(), params: z.record(z.string(), z.unknown()) })
    .optional()
    .describe("The hint, likewise."),
  counterexample: Counterexample.optional(),
});
export type DraftFinding = z.infer<typeof DraftFinding>;

const Checked = z.object({
  findings: z.array(DraftFinding).readonly().describe("The first 500, errors first."),
  errors: z.int(),
  warnings: z.int(),
  runnable: z
    .object({
      languages: Strings,
      products: Strings,
      faqs: Strings,
      map: z.string().nullable().describe("SVG, or null for a flow that is too large to draw."),
    })
    .nullable()
    .describe("Null when errors keep the draft from running. A failed proof does not."),
});
export type Checked = z.infer<typeof Checked>;

const PreviewRequest = z
  .strictObject({
    sources: Sources,
    language: Language.optional(),
    snapshot: Snapshot.optional().describe("From the answer before, as it came. Without it, the conversation starts."),
    text: z.string().trim().min(1).optional(),
    answers: Answers.optional(),
    action: Action.optional(),
    resolve: Facts.optional().describe("The result of the step that waits. What it leaves out is unsure."),
    play: Counterexample.optional().describe("Starts, and answers as this counterexample does."),
    events: Breach.shape.events
      .optional()
      .describe("Starts, and plays these events of a breach, each with a `narration`."),
    skip: z.boolean().optional().describe("Moves the clock on to the end of a wait, or to the next later question."),
    month: z.int().min(1).max(12).optional().describe("The fact `month`. Default: the present one."),
    channel: ChannelName.optional().describe(
      "Reads `text` as that channel would, and adds `on_channel` to the answer.",
    ),
    tap: z.string().max(256).optional().describe("With `channel`: the id of a button or a row."),
    ticked: TickedItems.optional().describe("With `channel`: from the answer before."),
  })
  .refine(
    ({ text, answers, action, resolve, play, events, skip, tap }) =>
      [text, answers, action, resolve, play, events, skip, tap].filter(Boolean).length <= 1,
    "Send at most one of text, answers, action, resolve, play, events, skip and tap.",
  );
export type PreviewRequest = z.infer<typeof PreviewRequest>;

const PreviewTurn = z.object({
  messages: z.array(Message).readonly(),
  question: Question.nullable(),
  offers: z.array(Offer).readonly().optional(),
  awaited: z.array(SummaryItem).readonly().describe("The fields that a waiting approve, call or assess step fills."),
  state: State,
  figures: z.array(Figure).readonly().describe("`state.computed`, in words."),
  snapshot: Snapshot,
  on_channel: z.object({ messages: z.array(OutboundMessage), ticked: TickedItems.optional() }).optional(),
});
export type PreviewTurn = z.infer<typeof PreviewTurn>;

/** What a customer has after a turn. It names no node and no wording, so that neither counts as a change. */
const Served = z.object({
  product_ids: Strings,
  question: z.string().nullable(),
  handoff_reason: z.string().nullable(),
  urgent: z.boolean(),
  identified: z.record(z.string(), z.string()).optional().describe("By field, what a table has made of the answers."),
  wait_ms: z.int().optional().describe("The length of the wait that is under way."),
  feedback_after_ms: z.int().optional().describe("When it will be asked whether the advice worked."),
});
export type Served = z.infer<typeof Served>;

const Told = z.string().nullable();

/** One number of the advice that would be another, in all the conversations that were told it. */
const AdviceChange = z.object({
  kind: z.enum(["step", "faq", "product", "packs"]).describe("Where it is told. `packs` is a product's quantity."),
  id: z.string().describe("Of the step, the FAQ or the product."),
  title: z.string().optional().describe("An FAQ's question."),
  column: z.string().optional().describe("Of a product, such as `usage`."),
  value: z.string().optional().describe("The computed value or field that gives the number, unless staff wrote it."),
  count: z.int().describe("Conversations."),
  before: Told.describe('As in the first example, such as "4 lb". Null for a number that is added.'),
  after: Told.describe("Null for a number that is removed."),
  varies: z.boolean().describe("Whether other conversations have other figures."),
  examples: z
    .array(z.object({ session_id: z.string(), turn: z.int(), before: Told, after: Told }))
    .readonly()
    .describe("Up to five. A customer's own answer, and what rests on a sensitive one, is masked."),
});
export type AdviceChange = z.infer<typeof AdviceChange>;

const PublishReport = Acceptance.extend({
  status: z.enum(["published", "trial", "unchanged", "dry_run", "refused"]),
  version: z.string().nullable(),
  findings: z.array(DraftFinding).readonly(),
  tests: z
    .object({
      total: z.int(),
      passed: z.int(),
      edges: z.object({ total: z.int(), covered: z.int() }),
      exploration: Exploration.nullable(),
      failures: z
        .array(
          z.object({
            kind: z.string(),
            name: z.string(),
            failure: z.string(),
            fault: TestFault.optional(),
            breach: ToldBreach.optional(),
          }),
        )
        .describe("The first 50, breaches first."),
    })
    .nullable(),
  impact: z
    .object({
      replayed: z.int(),
      changed: z.int(),
      unfinished: z.int().describe("Could not be replayed to their end, so what they would get is not known."),
      stopped_at: z
        .array(z.object({ name: z.string(), count: z.int() }))
        .readonly()
        .describe("The five fields or waiting steps at which most of those stop."),
      damaged: z.int(),
      examples: z.array(z.object({ session_id: z.string(), turn: z.int(), before: Served, after: Served })).readonly(),
      advice: z.array(AdviceChange).readonly().describe("The 50 changed numbers that most conversations were told."),
      advice_total: z.int().describe("How many there are in all."),
    })
    .nullable(),
  cautions: Cautions.nullable(),
});
export type PublishReport = z.infer<typeof PublishReport>;

const VersionList = z.object({
  live: z.string().nullable(),
  items: LivePointer.shape.history.describe("The latest 200 publications, newest first."),
  trial: LivePointer.shape.trial,
});
export type VersionList = z.infer<typeof VersionList>;

const Sheet = z.strictObject({
  file: z.enum(["products.yaml", "products.csv", "faq.yaml", "faq.csv"]),
  text: z.string(),
  languages: z.array(Language).min(1).max(50),
});
const RowEdit = z.strictObject({
  row: z.int().min(0).optional().describe("From 0. Without it, the row is new."),
  cells: z.record(z.string().min(1).max(100), z.string()).nullable().describe("Null removes the row."),
});

const TableView = z.object({
  text: z.string().describe("The file, with the change made."),
  columns: Strings,
  rows: z.array(Strings).readonly(),
  lines: z.array(z.int()).readonly().describe("Where each row starts in the file."),
});
export type TableView = z.infer<typeof TableView>;

const Imported = TableView.extend({
  added: z.int(),
  changed: z.int(),
  removed: z.int(),
  new_columns: Strings,
  unknown_headings: Strings.describe("The file's headings that would make those, for `mapping`."),
  ignored_columns: Strings,
  findings: z.array(DraftFinding).readonly().describe("The rows that were left out, and the sheet that was read."),
  cells: z
    .array(ChangedCell)
    .readonly()
    .describe("The first 500 that change in existing rows, but for the risky ones."),
  risky_cells: z
    .array(ChangedCell)
    .readonly()
    .describe("Warnings that are cleared, and products that come back on sale."),
});
export type Imported = z.infer<typeof Imported>;

const DecodedTable = z.object({
  text: z.string(),
  findings: z.array(DraftFinding).readonly().describe("What was guessed, such as the sheet that was read."),
});
export type DecodedTable = z.infer<typeof DecodedTable>;

const ImportedDiagram = z.object({
  flow: z.string().nullable().describe("Null when a finding is an error."),
  findings: z.array(DraftFinding).readonly(),
});
export type ImportedDiagram = z.infer<typeof ImportedDiagram>;

const Changes = z.record(z.string(), z.string().nullable()).describe("New texts by file. Null removes one.");

/** One account's unpublished work on a tenant. */
export const StoredDraft = z.object({
  format: z.literal(1),
  revision: z.int().describe("0 until it is first saved."),
  base: z.string().nullable().describe("The published version that `changes` are made to."),
  changes: Changes,
});
export type StoredDraft = z.infer<typeof StoredDraft>;

const Side = z.enum(["mine", "theirs", "both"]);
export type Side = z.infer<typeof Side>;

const Conflict = z.object({
  file: z.string(),
  path: z
    .array(z.union([z.string(), z.int()]))
    .readonly()
    .describe("The keys, or the row and the column. Empty for lines or a whole file."),
  cause: z
    .enum(["added", "removed", "cut_off", "circle"])
    .optional()
    .describe(
      "Default: both changed it. `removed`: one removed what the other changed or uses. `cut_off`: nothing would lead to this step. `circle`: each side is the two steps of its own way.",
    ),
  title: z.string().optional().describe("Of a row: its product's name, or its question."),
  mine: z.string().nullable().describe("Null is removed."),
  theirs: z.string().nullable(),
  yaml: z.boolean().optional().describe("The two sides are YAML, and not plain texts."),
  both: z.boolean().describe("Whether both can be kept."),
  only: Side.exclude(["both"]).optional().describe("The side that stands whatever is chosen, since the flow needs it."),
});
export type Conflict = z.infer<typeof Conflict>;

const Merged = z.object({
  conflicts: z.array(Conflict).readonly().describe("Those met with these `sides`. A choice can add or end later ones."),
  sources: Sources,
  renamed: z
    .object({ mine: Sources, theirs: Sources })
    .optional()
    .describe("With conflicts: each side's files that hold other ids than were sent. Conflicts use these ids."),
});
export type Merged = z.infer<typeof Merged>;

const Expected = z.record(z.string(), z.unknown());
const Outdated = z.object({
  items: z
    .array(
      z.object({
        file: z.string(),
        name: z.string(),
        changes: z.array(z.object({ turn: z.int().describe("From 0."), before: Expected, after: Expected })).readonly(),
        asks: z.string().optional().describe("A field that it is now asked for, and never answers."),
        stops: z
          .string()
          .optional()
          .describe("Why a turn cannot be played at all any more. Then there is no new result to accept."),
      }),
    )
    .readonly(),
});
export type Outdated = z.infer<typeof Outdated>;

const SetUp = z.object({
  examples: z
    .array(
      z.object({
        name: z.string(),
        title: z.string(),
        greeting: z.string(),
        products: StringMap.describe("The names of its made-up products, by id."),
      }),
    )
    .readonly(),
  phrases: z.record(z.string(), StringMap).describe("The stock phrases, by name and language."),
  chat_url: z.string().optional().describe("Where customers reach the server, if that is not where staff do."),
  origins: Strings,
  emergency_text: z.boolean().describe("Whether the settings have one."),
  owners: Strings.describe("The accounts that can change the settings."),
  model: z.boolean().describe("Whether a model reads typed messages."),
  notifies: z.boolean().describe("Whether a hand-off is sent by mail or webhook."),
  staff_mail: z.enum(["on", "no_address", "no_server"]).describe("Whether staff get mail, or what that lacks."),
});
export type SetUp = z.infer<typeof SetUp>;

const { get, post, put } = ADMIN_TENANT;

/** A route that works on a draft is given its files. Only `saveDraft` stores one. */
export const EDITOR_OPERATIONS = operations({
  listVersions: get("/versions", "What was published", { answer: VersionList }),
  readVersion: get("/versions/{id}", "A version's files", {
    answer: z.object({ version: z.string(), sources: Sources }),
  }),
  publishVersion: post("/versions", "Check, test and replay these files, then make them live", {
    body: AdminWrite.extend({
      sources: Sources,
      base: Base.nullable(),
      accept: Accept,
      dry_run: z.boolean().optional(),
      share: z
        .int()
        .min(1)
        .max(100)
        .optional()
        .describe("Gives it to this percentage of new conversations, as a trial."),
    }),
    answer: PublishReport,
  }),
  rollBack: post("/rollback", "Make an earlier version live again", {
    body: AdminWrite.extend({
      to: z.string().min(1).max(64),
      base: Base,
      accept: Accept,
      dry_run: z.boolean().optional(),
    }),
    answer: Acceptance.extend({
      status: z.enum(["rolled_back", "unchanged", "dry_run"]),
      version: z.string(),
      previous: z.string(),
      cautions: Cautions,
    }),
  }),
  endTrial: post("/trial", "Make the version on trial live, or drop it", {
    body: AdminWrite.extend({
      version: z.string().max(64).describe("The one on trial. Another gives 409."),
      verdict: z.enum(["promote", "drop"]),
      accept: Accept,
      dry_run: z.boolean().optional(),
    }),
    answer: Acceptance.extend({
      status: z.enum(["promoted", "dropped", "dry_run"]),
      version: z.string(),
      cautions: Cautions.optional().describe("In a dry run, and whenever there are any."),
    }),
  }),
  readOwnDraft: get("/draft", "This account's draft", {
    answer: StoredDraft.extend({
      erasures: z.int().optional().describe("Changes whenever copies of a customer's words are erased."),
    }),
  }),
  leaveOutErased: post("/draft/without-erased", "A draft's files without the words of erased conversations", {
    body: z.strictObject({ sources: Sources }),
    answer: z.object({ changes: Sources.describe("The new text of each file that held any.") }),
  }),
  saveDraft: put("/draft", "Replace this account's draft", {
    body: z.strictObject({
      revision: z.int().min(0).describe("The one that it was made from. Another gives 409."),
      base: z.string().max(64).nullable(),
      changes: Changes,
    }),
    answer: StoredDraft.pick({ revision: true }).extend({
      erased_words_in: z.array(z.string()).optional().describe("The files that were saved without erased words."),
    }),
  }),
  mergeDrafts: post("/draft/merge", "Join two sets of changes to the same files", {
    body: z.strictObject({
      base: Sources,
      mine: Sources,
      theirs: Sources,
      languages: z.array(z.string().max(40)).min(1).max(50),
      sides: z.array(Side).optional().describe("For each conflict, in order. Default: mine."),
    }),
    answer: Merged,
  }),
  listOutdated: post("/draft/outdated", "The golden conversations that a draft breaks, with what they give now", {
    body: z.strictObject({ sources: Sources }),
    answer: Outdated,
  }),
  readSetUp: get("/set-up", "The examples to start from, and what the operator has set", {
    query: LanguageQuery,
    answer: SetUp,
  }),
  readExample: get("/examples/{name}", "An example's files", { answer: z.object({ sources: Sources }) }),
  preview: post("/preview", "One turn on a draft. Nothing is stored", { body: PreviewRequest, answer: PreviewTurn }),
  readSchemas: get("/draft/schemas", "The JSON Schemas of the files", { answer: z.record(z.string(), z.unknown()) }),
  checkDraft: post("/draft/check", "A draft's findings and map", {
    body: z.strictObject({
      sources: Sources,
      language: Language.optional(),
      open: MapQuery.shape.open,
      map: z.boolean().optional().describe("False spares the drawing."),
    }),
    answer: Checked,
  }),
  editTable: post("/draft/table", "The products or FAQs as a table, after any edits", {
    body: Sheet.extend({ edits: z.array(RowEdit).max(1_000).optional() }),
    answer: TableView,
  }),
  importTable: post("/draft/import", "Bring the rows of a CSV file or a workbook into the products or FAQs", {
    body: Sheet.extend({
      csv: z.string().describe("The file's bytes, in base64."),
      replace: z.boolean().optional(),
      mapping: z
        .record(z.string(), z.string().max(100))
        .optional()
        .describe("By heading, its column. An empty one leaves it out."),
    }),
    answer: Imported,
  }),
  decodeTable: post("/draft/decode", "A CSV file in any encoding, or a workbook, as the text of a table", {
    body: z.strictObject({ file: z.string().describe("Its bytes, in base64.") }),
    answer: DecodedTable,
  }),
  importDiagram: post("/draft/diagram", "A Mermaid flowchart or a draw.io file as the text of flows.yaml", {
    body: z.strictObject({
      name: z.string().min(1).max(200),
      file: z.string().describe("Its bytes, in base64."),
      language: Language.optional(),
    }),
    answer: ImportedDiagram,
  }),
  exportTable: post("/draft/export", "The products or FAQs as CSV", {
    body: Sheet.extend({ delimiter: z.enum([",", ";"]).optional() }),
    answer: z.object({ csv: z.string() }),
  }),
});
