import { z } from "zod";
import { AnyChannel } from "./channel.ts";
import { Strings } from "./chat.ts";
import { LanguageQuery } from "./inbox.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";
import { periodQuery } from "./period.ts";

/** A customer who asked to be contacted. */
export const Lead = z.object({
  session_id: z.string(),
  at: z.string().describe("When they last asked."),
  channel: AnyChannel,
  language: z.string(),
  contact: z
    .array(z.object({ field: z.string(), label: z.string(), text: z.string(), format: z.string().optional() }))
    .describe("What they gave for the hand-off, unmasked. A valid phone number is in its international form."),
  channel_phone: z.string().nullable().describe("The number from which they asked for a person on a channel."),
  reason: z.string(),
  reason_label: z.string(),
  answers: Strings.describe("Their answers in words, but for sensitive ones and free text."),
  advised: z.array(z.object({ id: z.string(), name: z.string(), withdrawn: z.boolean() })),
  attended: z
    .object({ at: z.string(), by: z.string() })
    .nullable()
    .describe("Staff's first reply since they asked, or their resolving it."),
});
export type Lead = z.infer<typeof Lead>;

export const LeadList = z.object({
  items: z.array(Lead),
  next_cursor: z.string().nullable(),
  damaged: Strings.describe("The sessions of this page that cannot be read."),
  lagging: z.literal(true).optional().describe("The index is behind, so some may be missing."),
});
export type LeadList = z.infer<typeof LeadList>;

export const LEAD_OPERATIONS = operations({
  listLeads: ADMIN_TENANT.get("/leads", "Those who asked in a period to be contacted, the latest first. It is logged", {
    query: periodQuery({
      ...LanguageQuery.shape,
      cursor: z.string().max(1_000).optional(),
      limit: z.coerce.number().int().min(1).max(200).default(50),
    }),
    answer: LeadList,
  }),
  exportLeads: ADMIN_TENANT.get("/leads/export", "Download the leads of a period, for a spreadsheet. It is logged", {
    query: periodQuery(LanguageQuery.shape),
    answer: "text/csv",
  }),
});
