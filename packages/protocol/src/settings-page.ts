import { z } from "zod";
import { AdminWrite } from "./accounts.ts";
import { Strings } from "./chat.ts";
import { MailCause } from "./delivery.ts";
import { ADMIN_TENANT, operations } from "./operation.ts";

/** The logo that was uploaded last, as a PNG in base64. `id` is its hash. */
export const StoredLogo = z.object({ format: z.literal(1), id: z.string(), png: z.string() });

const TestRequest = AdminWrite.extend({
  language: z.enum(["en", "es", "pt"]).optional().describe("Of a test mail. Default: the shop's."),
});

const MailTestResult = z.object({
  reached: Strings,
  missed: Strings,
  cause: z
    .enum([...MailCause.options, "no_address"])
    .optional()
    .describe("Absent when every address was reached."),
});
export type MailTestResult = z.infer<typeof MailTestResult>;

/** What a channel's provider says of one part of the set-up. */
const ChannelCheck = z.object({
  part: z.string().describe("Empty for the number itself, else `webhook`, `template` or `reminder_template`."),
  status: z.enum(["ok", "warning", "failed"]),
  code: z.enum([
    ...(["not_set_up", "no_secret", "token", "account", "unreachable", "rate_limited", "unchecked"] as const),
    ...(["number_works", "number_unregistered", "number_blocked", "number_limited"] as const),
    ...(["subscribed", "not_subscribed", "template_works", "template_missing", "template_language"] as const),
    ...(["template_unapproved", "template_parameters", "template_buttons"] as const),
  ]),
  subject: z.string().optional().describe("The number, business account or template that it is about."),
});
export type ChannelCheck = z.infer<typeof ChannelCheck>;

const WhatsAppTestResult = z.object({ checks: z.array(ChannelCheck) });
export type WhatsAppTestResult = z.infer<typeof WhatsAppTestResult>;

const WebhookTestResult = z.object({
  cause: z
    .enum(["no_address", "no_secret", "unreachable", "redirected", "refused"])
    .optional()
    .describe("Absent when the receiver took it."),
  status: z.int().optional().describe("Of the receiver's answer."),
});
export type WebhookTestResult = z.infer<typeof WebhookTestResult>;

const { get, post, put, remove } = ADMIN_TENANT;

/** The logo, and the tests of what the settings connect to. */
export const SETTINGS_PAGE_OPERATIONS = operations({
  uploadLogo: put("/logo", "Make a PNG, JPEG, WebP or HEIC picture the logo, at once", {
    upload: "image/*",
    answer: z.object({ logo: z.string().describe("The new value of `theme.logo`.") }),
  }),
  removeLogo: remove("/logo", "Remove the logo", { body: AdminWrite, status: 204 }),
  readLogo: get("/logo/{id}", "The logo that was uploaded", { answer: "image/png" }),
  testMail: post("/settings/test-mail", "Send a test mail to the saved staff addresses", {
    body: TestRequest,
    answer: MailTestResult,
  }),
  testWhatsApp: post("/settings/test-whatsapp", "Ask Meta about the number and its templates. No message is sent", {
    body: TestRequest,
    answer: WhatsAppTestResult,
  }),
  testWebhook: post("/settings/test-webhook", 'Post a signed event of the type "test" to the saved webhook', {
    body: TestRequest,
    answer: WebhookTestResult,
  }),
});
