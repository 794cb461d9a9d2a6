import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { Cautions, ChangedCell } from "./catalogue.ts";
import { Action, Answers, Facts, Message, Offer, Question, State, SummaryItem } from "./chat.ts";
import { MapQuery } from "./inbox.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";
import { Snapshot, Strings } from "./step.ts";
import { LivePointer } from "./version.ts";

export const Language = z.string().regex(/^[a-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$/);
export const Sources = z
  .record(z.string(), z.string())
  .describe(
    "Every file, by name: flows.yaml and the files that it includes, images/<name> in base64, examples.yaml, cases.jsonl, products and faq as .yaml or .csv, catalogue as .csv, .tsv, .txt or .xml, and tests/<name>.yaml.",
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
    snapshot: Snapshot.optional().describe("From the answer before. Without it, the conversation starts."),
    text: z.string().trim().min(1).optional(),
    answers: Answers.optional(),
    action: Action.optional(),
    resolve: Facts.optional().describe("The result of the step that waits. What it leaves out is unsure."),
    play: Counterexample.optional().describe("Starts, and answers as this counterexample does."),
  })
  .refine(
    ({ text, answers, action, resolve, play }) => [text, answers, action, resolve, play].filter(Boolean).length <= 1,
    "Send at most one of text, answers, action, resolve and play.",
  );
export type PreviewRequest = z.infer<typeof PreviewRequest>;

const PreviewTurn = z.object({
  messages: z.array(Message).readonly(),
  question: Question.nullable(),
  offers: z.array(Offer).readonly().optional(),
  awaited: z.array(SummaryItem).readonly().describe("The fields that a waiting approve, call or assess step fills."),
  state: State,
  snapshot: Snapshot,
});
export type PreviewTurn = z.infer<typeof PreviewTurn>;

/** What a customer has after a turn. It names no node and no wording, so that neither counts as a change. */
const Served = z.object({
  product_ids: Strings,
  question: z.string().nullable(),
  handoff_reason: z.string().nullable(),
  urgent: z.boolean(),
});
export type Served = z.infer<typeof Served>;

const PublishReport = z.object({
  status: z.enum(["published", "trial", "unchanged", "dry_run", "refused"]),
  version: z.string().nullable(),
  findings: z.array(DraftFinding).readonly(),
  tests: z
    .object({
      total: z.int(),
      passed: z.int(),
      edges: z.object({ total: z.int(), covered: z.int() }),
      failures: z.array(z.object({ name: z.string(), failure: z.string() })).describe("The first 50."),
    })
    .nullable(),
  impact: z
    .object({
      replayed: z.int(),
      changed: z.int(),
      damaged: z.int(),
      examples: z.array(z.object({ session_id: z.string(), turn: z.int(), before: Served, after: Served })).readonly(),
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

const ImportedDiagram = z.object({
  flow: z.string().nullable().describe("Null when a finding is an error."),
  findings: z.array(DraftFinding).readonly(),
});
export type ImportedDiagram = z.infer<typeof ImportedDiagram>;

const { get, post } = ADMIN_TENANT;

/** A draft lives in its author's browser. Only `publishVersion`, `rollBack` and `endTrial` store anything. */
export const EDITOR_OPERATIONS = operations({
  listVersions: get("/versions", "What was published", { answer: VersionList }),
  readVersion: get("/versions/{id}", "A version's files", {
    answer: z.object({ version: z.string(), sources: Sources }),
  }),
  publishVersion: post("/versions", "Check, test and replay these files, then make them live", {
    body: AdminWrite.extend({
      sources: Sources,
      base: Base.nullable(),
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
    body: AdminWrite.extend({ to: z.string().min(1).max(64), base: Base, dry_run: z.boolean().optional() }),
    answer: z.object({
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
    }),
    answer: z.object({ status: z.enum(["promoted", "dropped"]), version: z.string() }),
  }),
  preview: post("/preview", "One turn on a draft. Nothing is stored", { body: PreviewRequest, answer: PreviewTurn }),
  readSchemas: get("/draft/schemas", "The JSON Schemas of the files", { answer: z.record(z.string(), z.unknown()) }),
  checkDraft: post("/draft/check", "A draft's findings and map", {
    body: z.strictObject({ sources: Sources, language: Language.optional(), open: MapQuery.shape.open }),
    answer: Checked,
  }),
  editTable: post("/draft/table", "The products or FAQs as a table, after any edits", {
    body: Sheet.extend({ edits: z.array(RowEdit).max(1_000).optional() }),
    answer: TableView,
  }),
  importTable: post("/draft/import", "Bring the rows of a CSV file into the products or FAQs", {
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
