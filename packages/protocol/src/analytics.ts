import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { AnyChannel } from "./channel.ts";
import { Status, Strings } from "./chat.ts";
import { LanguageQuery, ResolutionKind } from "./inbox.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";
import { Month, periodQuery } from "./period.ts";

/** What the worker counts for each session, and the analytics add up. */
export type Metric =
  | "status"
  | "generated"
  | "fate"
  | "fate_at_node"
  | "fate_at_ending"
  | "fate_at_try"
  | "advice_by_diagnosis"
  | "advice_by_product"
  | "table"
  | "trial"
  | "trial_awaited"
  | "walked"
  | "reached"
  | "product"
  | "ending"
  | "funnel"
  | "clicked"
  | "bought"
  | "revenue"
  | "sold_out"
  | "handoff"
  | "inbox"
  | "helped"
  | "first_reply"
  | "flagged"
  | "missed"
  | "typed"
  | "understood"
  | "suggested"
  | "calls"
  | "tokens_in"
  | "tokens_out"
  | "latency"
  | "model_latency"
  | "failed"
  | "error";

export const tallyName = (first: string, second: string | number) => `${first}\t${second}`;
export const tallyParts = (name: string) => name.split("\t");

/** Latencies are counted in steps that each reach this much further, so that days can be added up. */
const GROWTH = 1.2;
export const latencyStep = (ms: number) => Math.ceil(Math.log(Math.max(ms, 1)) / Math.log(GROWTH));
export const latencyAt = (step: number) => Math.ceil(GROWTH ** step);

const AnalyticsQuery = periodQuery({
  ...LanguageQuery.shape,
  generated: z
    .stringbool()
    .optional()
    .describe("Whether the conversations of `senda demo` count. Default: only if the period has no others."),
  channel: AnyChannel.optional().describe("Counts only its conversations. Default: all."),
});
export type AnalyticsQuery = z.infer<typeof AnalyticsQuery>;

const Latency = z
  .object({ turns: z.int(), p50_ms: z.number(), p95_ms: z.number() })
  .nullable()
  .describe("Rounded up, by at most a fifth and a millisecond.");

const Helped = z
  .record(Status, z.int())
  .describe("Of each status, those that staff replied to, or whose hand-off they resolved, with no new call open.");

const ModelUse = z.object({ calls: z.int(), input_tokens: z.int(), output_tokens: z.int() });

const Revenue = z.array(z.object({ currency: z.string(), amount: z.number() })).describe("One for each currency.");

const Funnel = z.object({
  id: z.string(),
  name: z.string(),
  recommended: z.int(),
  clicked: z.int(),
  bought: z.int(),
  sold_out: z.int().describe("Conversations that would have been shown it, or more there, had it been in stock."),
  revenue: Revenue,
});

const Summary = z.object({
  sessions: z.int(),
  resolved: z.int(),
  recommended: z.int().describe("Conversations in which any product was recommended."),
  clicked: z.int(),
  bought: z.int(),
  revenue: Revenue,
  handed_off: z.int(),
  helped: z.int(),
});
export type Summary = z.infer<typeof Summary>;

const Mend = z.object({
  kind: z.enum(["drop_off", "missed", "sold_out", "did_not_work", "unsure", "dead_end", "product_unavailable"]),
  name: z.string().nullable().describe("The step, product, diagnosis or table."),
  count: z.int(),
  page: z.string().describe("Where it is mended, under /admin/{tenant}/."),
});
export type Mend = z.infer<typeof Mend>;

const Answered = z.object({
  name: z.string(),
  advised: z.int().describe("Problems that ended with it."),
  answered: z.int().describe("Those in which the customer said whether it worked, at once or later."),
  worked: z.int(),
  did_not: z.int(),
  share: z.number().nullable().describe("`worked` over `answered`. Null while nobody has answered."),
});

const Diagnosis = Answered.extend({
  ending: z.string(),
  identified: z
    .array(z.object({ field: z.string(), value: z.string() }))
    .describe("What the tables on the way identified, but for sensitive fields."),
});

export const Resolution = z.object({
  total: z.int(),
  resolved: z.int().describe("It ended as `resolved`, or the customer said that it helped."),
  unresolved: z.int(),
  handed_off: z.int().describe("It was passed to staff, or they took it, whether or not they have helped yet."),
  abandoned: z.int().describe("It stopped midway, half an hour ago or more, and was not handed off."),
  going: z.int().describe("It is midway, and the customer has taken a turn in the last half hour."),
  unrated: z.int().describe("It reached an ending, and the customer did not say whether that helped."),
  waiting: z.int().describe("It stands at a `wait`, or the customer has not come back since one."),
});
export type Resolution = z.infer<typeof Resolution>;

const Rate = z
  .object({ count: z.int(), rate: z.number(), low: z.number(), high: z.number() })
  .describe("With its 95% interval.");
const Arm = z.object({
  version: z.string(),
  sessions: z.int(),
  resolved: Rate,
  handed_off: Rate,
  awaited: z.int().describe("Those that wait, or are asked later whether it worked, and so may yet be resolved."),
});

export const TrialFigures = z.object({
  share: z.int(),
  since: z.string(),
  live: Arm,
  trial: Arm,
  difference: Rate.omit({ count: true }).describe(
    "The trial's resolved rate less the live one's, with its 95% interval.",
  ),
  verdict: z.enum(["too_few", "unclear", "better", "worse"]),
});
export type TrialFigures = z.infer<typeof TrialFigures>;

export const Analytics = z.object({
  from: z.string(),
  to: z.string(),
  timezone: z.string(),
  month: Month.nullable().describe("Null for a rolling period."),
  expired: z.boolean().describe("The period begins before `retention_days`, so conversations may have dropped out."),
  summary: Summary,
  previous: Summary.extend({ month: Month })
    .nullable()
    .describe("The whole month before. Null for a rolling period, or if that month has `expired`."),
  to_mend: z.array(Mend).describe("Of each kind of fault, the place where it cost the most."),
  sessions: z.int().describe("The conversations that began in the period. Every figure is of these."),
  generated: z.int().describe("Those of them that `senda demo` made."),
  generated_left_out: z.int().describe("Conversations of `senda demo` in the period that were not counted."),
  statuses: z.record(Status, z.int()),
  helped: Helped,
  inbox: z
    .object({
      waiting: z.int(),
      assigned: z.int(),
      all_waiting: z.int().describe("All that wait in the inbox, whatever the period or channel."),
    })
    .describe("Those that are in the inbox now."),
  ended: z
    .array(z.object({ node: z.string(), resolution: ResolutionKind, sessions: z.int() }))
    .describe("Conversations by their `ended_at` and `resolution`."),
  resolution: Resolution.extend({
    by_ending: z.array(Resolution.extend({ node: z.string() })).describe("Counts of problems."),
    by_try: z
      .array(Resolution.extend({ node: z.string(), worked: z.int() }))
      .describe("The problems in which each was suggested, by how they came out, and those in which it `worked`."),
  }).describe("Conversations by result. One with several problems counts as its worst."),
  advice: z
    .object({ by_diagnosis: z.array(Diagnosis), by_product: z.array(Answered.extend({ id: z.string() })) })
    .describe("Which advice worked. However late an answer comes, it counts on the day that its conversation began."),
  tables: z
    .array(z.object({ node: z.string(), name: z.string(), identified: z.int(), unsure: z.int() }))
    .describe("By `identify` step, the problems in which it came to an end."),
  channels: z
    .array(Resolution.extend({ channel: AnyChannel }))
    .describe("Each channel that had a conversation in the period, whichever was asked for."),
  traffic: z
    .array(z.object({ from: z.string(), to: z.string(), sessions: z.int() }))
    .describe("Conversations that went from one node straight to another."),
  trial: TrialFigures.nullable().describe("Of every real conversation since it began, whatever the period or channel."),
  going: z.int().describe("The same as `resolution.going`."),
  first_reply: Latency.describe(
    "From a hand-off to staff's first reply, closed hours included. Rounded up by at most a fifth.",
  ),
  days: z.array(
    ModelUse.extend({ day: z.string(), statuses: z.record(Status, z.int()), helped: Helped, resolution: Resolution }),
  ),
  drop_off: z
    .array(z.object({ node: z.string(), reached: z.int(), dropped: z.int() }))
    .describe("By node: the conversations that were abandoned there, against all that stood there."),
  releases: z.array(
    z.object({
      release: z.string(),
      flow_version: z.string(),
      turns: z.int(),
      failed: z.int().describe("Turns with an error."),
      errors: z.array(z.object({ code: z.string(), count: z.int() })),
      with_model: Latency,
      without_model: Latency,
    }),
  ),
  flags: z
    .array(z.object({ node: z.string().describe("The node before it."), kind: z.string(), sessions: z.int() }))
    .describe("Hand-offs, unread words and reviews' flags, once for each conversation, node and kind."),
  products: z
    .array(z.object({ id: z.string(), name: z.string(), sessions: z.int() }))
    .describe("Conversations in which each was recommended, even if it was later withdrawn."),
  sales: z.object({ by_product: z.array(Funnel), by_ending: z.array(Funnel) }).describe("Counts of conversations."),
  handoffs: z
    .array(z.object({ reason: z.string(), sessions: z.int() }))
    .describe("Conversations, once for each reason."),
  missed: z
    .array(z.object({ node: z.string(), messages: z.int() }))
    .describe("Messages that got `not_understood` or `off_topic`."),
  understanding: z
    .array(
      z.object({
        field: z.string(),
        label: z.string(),
        typed: z.int().describe("Messages typed while this question was on the screen."),
        understood: z.int().describe("Acted on, rightly or not."),
        suggested: z.int().describe("Read as a suggestion to confirm. These are not among the understood."),
      }),
    )
    .describe("By question, the one with most typed messages first."),
  missed_messages: z
    .array(
      z.object({
        session_id: z.string(),
        turn: z.int(),
        at: z.string(),
        node: z.string(),
        text: z.string(),
        generated: z.boolean(),
      }),
    )
    .nullable()
    .describe(
      "The newest 50, eight at most from a conversation, masked. Null for an account that may not read conversations.",
    ),
  models: z.array(ModelUse.extend({ model_id: z.string() })).describe("Calls and tokens of turns, without reviews."),
});
export type Analytics = z.infer<typeof Analytics>;

export const { readAnalytics: READ_ANALYTICS } = operations({
  readAnalytics: ADMIN_TENANT.get("/analytics", "Figures of the conversations that began in a period", {
    query: AnalyticsQuery,
    answer: Analytics,
  }),
});

const MailedReport = z.object({
  reached: Strings.describe("The addresses whose server took it."),
  failed: Strings,
});
export type MailedReport = z.infer<typeof MailedReport>;

export const REPORT_OPERATIONS = operations({
  exportAnalytics: ADMIN_TENANT.get("/analytics/export", "Download a period's figures, for a spreadsheet", {
    query: AnalyticsQuery,
    answer: "text/csv",
  }),
  mailReport: ADMIN_TENANT.post("/analytics/mail", "Mail a month's report now, to those who get it each month", {
    body: AdminWrite.extend({ month: Month }),
    answer: MailedReport,
  }),
});
