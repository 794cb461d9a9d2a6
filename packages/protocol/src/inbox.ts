import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { AnyChannel, ChannelState } from "./channel.ts";
import {
  Answers,
  Facts,
  Figure,
  Message,
  Question,
  State,
  Status,
  StringMap,
  Strings,
  SummaryItem,
  Value,
} from "./chat.ts";
import { Delivery } from "./delivery.ts";
import { FollowUp } from "./follow-up.ts";
import { Review } from "./review.ts";
import { Envelope, StoredTurn } from "./session.ts";
import { MOST_COMPARED, Route, Smalltalk } from "./step.ts";

/** `waiting` needs a person and has none. `none` is with the bot, or resolved. */
const Inbox = z.enum(["waiting", "assigned", "none"]);

/** How a conversation, or one problem of it, has come out so far. */
export const ResolutionKind = z
  .enum(["resolved", "unrated", "waiting", "unresolved", "handed_off", "abandoned", "going"])
  .describe("As in the analytics' `resolution`. `going` becomes `abandoned` after half an hour of silence.");
export type ResolutionKind = z.infer<typeof ResolutionKind>;

/** In a query, an empty value is the same as none. */
const SessionFilter = z.object({
  status: Status.optional(),
  needs_human: z.stringbool().optional(),
  inbox: z
    .enum([...Inbox.options, "open"])
    .optional()
    .describe("`open` is waiting or assigned."),
  assignee: z.string().max(200).optional(),
  waits_for: z
    .string()
    .max(200)
    .optional()
    .describe("An account: all that is waiting, its own that `awaits_staff`, and emergencies that no account holds."),
  resolution: ResolutionKind.optional(),
  ended_at: z.string().max(500).optional().describe("The node at which it came to its `resolution`."),
  helped: z.stringbool().optional(),
  from: z.iso.date().optional().describe("The first day on which it may have begun, in the tenant's time zone."),
  to: z.iso.date().optional().describe("The last."),
  generated: z.stringbool().optional().describe("False leaves out the conversations of `senda demo`."),
  channel: AnyChannel.optional(),
  node: z.string().max(500).optional().describe("The node at which the conversation stands."),
  product: z.string().max(500).optional().describe("A product that it was ever recommended."),
  q: z
    .string()
    .max(500)
    .optional()
    .describe("Words of the conversation, a session's id, or the subject of a mail about it."),
});

export const SessionQuery = SessionFilter.extend({
  cursor: z.string().max(1_000).optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
export type SessionQuery = z.infer<typeof SessionQuery>;

export const SessionItem = z.object({
  session_id: z.string(),
  status: Status,
  needs_human: z.boolean(),
  urgent: z.boolean(),
  flags: Strings.describe(
    'Why it needs a person: "handoff", "possible_emergency", "approval", "unread", "undelivered" and the kinds of open findings.',
  ),
  inbox: Inbox.describe(
    "`waiting` when it needs a person, `assigned` after a takeover, reply or assignment, and `none` after a resolve or hand-back.",
  ),
  assignee: z.string().nullable().describe("Null once that account may no longer answer. It is then `waiting`."),
  awaits_staff: z.boolean().describe("It is waiting, or its assignee has something to read, answer or decide."),
  unread: z.int().describe("What the customer left for staff that its assignee, else any of them, has not seen."),
  resolution: ResolutionKind,
  ended_at: z.string().describe("The node at which it came to its `resolution`."),
  helped: z.boolean().describe("Staff replied, or resolved its hand-off, and no new call for a person is open."),
  preview: z
    .string()
    .describe("The start of the customer's latest words, else their answers, else staff's latest words. Masked."),
  generated: z.boolean().describe("Made by `senda demo`, not by a customer."),
  channel: AnyChannel,
  current_node: z.string(),
  handoff_reason: z.string().nullable(),
  language: z.string(),
  flow_version: z.string(),
  turn: z.int(),
  created_at: z.string(),
  updated_at: z.string(),
});
export type SessionItem = z.infer<typeof SessionItem>;

export const SessionList = z.object({
  items: z.array(SessionItem).readonly(),
  next_cursor: z.string().nullable(),
  lagging: z.literal(true).optional().describe("The index is behind, so sessions may be missing or out of date."),
});
export type SessionList = z.infer<typeof SessionList>;

const SessionTurn = StoredTurn.pick({
  turn: true,
  at: true,
  input: true,
  asked: true,
  model: true,
  changes: true,
}).extend({
  state: State,
  envelope: Envelope,
  corrections: z
    .array(z.object({ field: z.string(), before: Value.nullable(), after: Value.nullable(), by: z.string() }))
    .optional()
    .describe("What staff changed in an approval."),
});

export const TranscriptLine = Message.extend({
  turn: z.int(),
  at: z.string(),
  by: z.string().optional().describe("On a staff message: the account."),
});
export type TranscriptLine = z.infer<typeof TranscriptLine>;

export const FieldInput = SummaryItem.omit({ value: true, text: true }).extend({ sensitive: z.boolean() });
export type FieldInput = z.infer<typeof FieldInput>;

/** All that staff are asked to approve. */
export const Approval = z.object({
  label: z.string(),
  failed: Strings.describe("The fields that a failed step left without a finding. Nothing is known of them."),
  items: z
    .array(SummaryItem.extend({ editable: z.boolean(), quote: z.string().optional(), reason: z.string().optional() }))
    .readonly(),
});
export type Approval = z.infer<typeof Approval>;

export const ApprovalRequest = AdminWrite.extend({
  approved: z.boolean(),
  basis: z.string().describe("The session's `approval_basis` as staff saw it. A stale one gives 409."),
  edits: Facts.optional().describe("Corrections to the fields in `may_edit`."),
  note: z.string().max(4_000).optional().describe("For staff. The customer never sees it."),
});

/** What an `identify` step made of the answers. */
export const Identified = z.object({
  node: z.string(),
  field: z.string(),
  label: z.string(),
  status: z.enum(["identified", "unsure", "unfinished"]),
  candidates: z
    .array(z.object({ value: z.string(), label: z.string(), share: z.number() }))
    .readonly()
    .describe("The leader and its runners-up, with shares from 0 to 1. Empty if no answer told the rows apart."),
});
export type Identified = z.infer<typeof Identified>;

export const SessionDetail = SessionItem.omit({ preview: true }).extend({
  state: State,
  approval_basis: z.string().nullable(),
  approval: Approval.nullable(),
  turns: z.array(SessionTurn).readonly(),
  reviews: z.array(Review).readonly().describe("Oldest first."),
  transcript: z.array(TranscriptLine).readonly(),
  question: Question.nullable(),
  summary: z.array(SummaryItem).readonly().describe("The facts in words."),
  figures: z.array(Figure).readonly().describe("`state.computed`, in words."),
  identified: z.array(Identified).readonly().describe("One for each `identify` step on the path."),
  follow_ups: z
    .array(
      FollowUp.pick({ kind: true, node: true, due: true }).extend({
        label: z.string().describe("The products that will be asked about, else the step."),
        is_due: z.boolean(),
        reminder: z.boolean().describe("The customer has asked for one, and it has somewhere to go."),
      }),
    )
    .readonly()
    .describe("The waits, and the questions whether advice worked that have no answer yet."),
  contact: z.array(SummaryItem).readonly().describe("The facts that a hand-off collects."),
  phones: StringMap.describe("By field, the valid phone numbers in their international form."),
  problems: z
    .array(
      State.pick({ status: true, current_node: true, product_ids: true, result: true }).extend({
        turn: z.int(),
        summary: z.array(SummaryItem).readonly(),
        identified: z.array(Identified).readonly(),
      }),
    )
    .readonly()
    .describe("Those before the one that `state` is about, each as it ended, with the turn that began it."),
  fields: z.array(FieldInput).readonly().describe("The live flow's fields, for correcting a golden test."),
  deliveries: z.array(Delivery).readonly(),
  thread: ChannelState.nullable().describe("Null on the web."),
});
export type SessionDetail = z.infer<typeof SessionDetail>;

export const LanguageQuery = z.object({
  language: z.string().max(35).optional().describe("For labels, if the flow has it."),
});

export const MapQuery = LanguageQuery.extend({
  version: z.string().max(200).optional().describe("Default: the live one."),
  open: z
    .string()
    .max(10_000)
    .optional()
    .describe("The included files to unfold, with commas between, or `*` for all."),
});

export const ExportFormat = z.object({ format: z.enum(["json", "csv"]).default("json") });
export const ExportQuery = SessionFilter.extend(ExportFormat.shape);

const Words = z
  .string()
  .max(4_000)
  .refine((text) => text.trim() !== "", "must not be empty");

export const SeenWrite = AdminWrite.extend({
  after: z.int().min(0).optional().describe("The last turn that you saw."),
});
export const ReplyRequest = SeenWrite.extend({ text: Words });
export const NoteRequest = AdminWrite.extend({ text: Words });
export const ResendRequest = AdminWrite.extend({
  turn: z.int().min(0).optional().describe("Default: every turn that failed. A failed template goes again either way."),
});
export const AssignRequest = AdminWrite.extend({
  assignee: z.string().max(200).nullable().describe("An account with the ops role. Null puts it back to waiting."),
});

export const Team = z.object({ items: Strings });
export type Team = z.infer<typeof Team>;

export const Labels = z.object({ nodes: StringMap, reasons: StringMap, faqs: StringMap });
export type Labels = z.infer<typeof Labels>;

export const SAVED_REPLIES = 200;
export const NewSavedReply = AdminWrite.extend({ title: z.string().trim().min(1).max(80), text: Words });
export const SavedReplies = z.object({
  format: z.literal(1),
  items: z.array(z.object({ id: z.string(), title: z.string(), text: z.string() })).readonly(),
});
export type SavedReplies = z.infer<typeof SavedReplies>;

export const GoldenRequest = AdminWrite.extend({
  name: z.string().trim().min(1).max(200).optional(),
  corrections: z
    .array(
      z.strictObject({
        turn: z.int().min(1).describe("A turn in which the customer typed."),
        facts: Answers.optional().describe("All that the message really says. It replaces what was read."),
        route: Route.optional(),
        faq_id: z.string().nullable().optional(),
        product_ids: z.array(z.string()).max(MOST_COMPARED).optional().describe("The products that it asks about."),
        smalltalk: Smalltalk.nullable().optional(),
        language: z.string().nullable().optional().describe("The language that it changes the conversation to."),
        helped: z.boolean().nullable().optional(),
      }),
    )
    .max(500)
    .default([]),
});
export type GoldenRequest = z.input<typeof GoldenRequest>;

/** A golden conversation that waits for an editor. A session has at most one, which is erased with it. */
export const ProposedTest = z.object({
  format: z.literal(1),
  session_id: z.string(),
  name: z.string(),
  file: z.string().describe("A file name for it in the tenant's tests/ folder."),
  yaml: z.string().describe("The whole file: a list of one conversation."),
  flow_version: z.string().describe("The version on which it was seen to pass."),
  notes: Strings.describe("What was left out, and why."),
  by: z.string(),
  at: z.string(),
});
export type ProposedTest = z.infer<typeof ProposedTest>;

export const ProposedTests = z.object({ items: z.array(ProposedTest).readonly() });
export type ProposedTests = z.infer<typeof ProposedTests>;
