import { z } from "zod";
import { AccountName, AdminWrite, Me, Password, Roles, StaffRole, TypedName, TypedPassword } from "./accounts.ts";
import { ADMIN_TENANT, operations, under } from "./operation.ts";

/** The languages of the console, and so of the mails about an account. */
export const StaffLanguage = z.enum(["en", "es"]);
export type StaffLanguage = z.infer<typeof StaffLanguage>;

const StaffEmail = TypedName.pipe(z.email("must be one email address, such as ana@example.com"));
const MailLanguage = StaffLanguage.default("en").describe("Of the mail.");
const LinkToken = z.string().max(1_000).describe("What follows `#token=` in the link.");
const Link = z.strictObject({ token: LinkToken });

const NewInvitation = AdminWrite.extend({
  email: StaffEmail.optional().describe("A pending invitation to the same address is revoked."),
  roles: Roles,
  by_mail: z
    .boolean()
    .optional()
    .describe("False gives a link to pass on. Default: whether there is an address, and the server can mail."),
  language: StaffLanguage.optional().describe("Of the mail. Default: the flow's."),
});

const InvitationView = z.object({
  id: z.string(),
  email: z.string().nullable(),
  roles: z.array(StaffRole).readonly(),
  mailed: z.boolean(),
  by: z.string(),
  created_at: z.string(),
  expires_at: z.string(),
});
export type InvitationView = z.infer<typeof InvitationView>;

const MadeInvitation = InvitationView.extend({
  link: z.string().optional().describe("Shown once, and never when it was mailed."),
});
export type MadeInvitation = z.infer<typeof MadeInvitation>;

const InvitationList = z.object({ items: z.array(InvitationView).readonly(), can_mail: z.boolean() });
export type InvitationList = z.infer<typeof InvitationList>;

const OpenInvitation = InvitationView.pick({ email: true, roles: true, by: true }).extend({
  tenant: z.string(),
  name: z.string().describe("The shop's name."),
});
export type OpenInvitation = z.infer<typeof OpenInvitation>;

const InvitationAcceptance = Link.extend({
  name: AccountName.optional().describe("Default: the address that was invited."),
  password: Password.optional().describe("Of a new account; or with `current`, one that replaces it."),
  current: TypedPassword.optional().describe("The password of the account that you already have, to accept with it."),
});
export type InvitationAcceptance = z.infer<typeof InvitationAcceptance>;

const MailState = z.object({ can_mail: z.boolean().describe("Of the server. It depends on no account.") });
export type MailState = z.infer<typeof MailState>;

const ResetLink = z.object({ link: z.string().optional().describe("Shown once."), expires_at: z.string() });
export type ResetLink = z.infer<typeof ResetLink>;

/** `orders` reports orders and reads nothing. */
export const TokenRole = z.enum([...StaffRole.options, "orders"]);
export type TokenRole = z.infer<typeof TokenRole>;

const NewToken = AdminWrite.extend({
  name: z
    .string()
    .trim()
    .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]{1,60}$/u, "must be one line of 1 to 60 characters")
    .describe("What it is for. The log calls it `token:NAME`."),
  roles: z.array(TokenRole).min(1, "must name a role").max(10),
});

const TokenView = z.object({
  id: z.string(),
  name: z.string(),
  roles: z.array(TokenRole).readonly(),
  by: z.string(),
  created_at: z.string(),
  last_used_at: z.string().nullable().describe("To within five minutes."),
  stopped: z.boolean().describe("It has a role of staff, and the account that made it is no longer an owner."),
});
export type TokenView = z.infer<typeof TokenView>;

const MadeToken = TokenView.extend({ token: z.string().optional().describe("Shown once: a repeat lacks it.") });
export type MadeToken = z.infer<typeof MadeToken>;

const TokenList = z.object({ items: z.array(TokenView).readonly() });
export type TokenList = z.infer<typeof TokenList>;

const [anyone, signedIn] = [under("/v1/admin"), under("/v1/admin", "admin")];
const { get, post, remove } = ADMIN_TENANT;

/** Invitations, forgotten passwords and tokens. A link's secret travels in a body, which no proxy logs. */
export const ACCESS_OPERATIONS = operations({
  listInvitations: get("/invitations", "The invitations that can still be accepted", { answer: InvitationList }),
  invite: post("/invitations", "Invite someone, by mail or by a link to pass on", {
    body: NewInvitation,
    status: 201,
    answer: MadeInvitation,
  }),
  revokeInvitation: remove("/invitations/{id}", "Revoke an invitation", { body: AdminWrite, status: 204 }),
  readInvitation: anyone.post("/invitation/read", "What an invitation's link offers", {
    body: Link,
    answer: OpenInvitation,
  }),
  acceptInvitation: anyone.post("/invitation", "Accept an invitation, with a new account or your own, and sign in", {
    body: InvitationAcceptance,
    answer: Me,
  }),
  makeResetLink: post(
    "/accounts/{name}/reset-link",
    "Make a link that sets the password of an account whose every tenant you own",
    { body: AdminWrite, status: 201, answer: ResetLink },
  ),
  canMailLinks: anyone.get("/forgot-password", "Whether this server can mail a reset link", { answer: MailState }),
  forgotPassword: anyone.post("/forgot-password", "Mail a reset link, if the account has a confirmed address", {
    body: z.strictObject({ name: TypedName.min(1).describe("An account's name or address."), language: MailLanguage }),
    status: 202,
    answer: MailState,
  }),
  readResetLink: anyone.post("/reset-password/read", "Whose password a reset link sets", {
    body: Link,
    answer: z.object({ name: z.string() }),
  }),
  useResetLink: anyone.post("/reset-password", "Set a password with a reset link, end every sign-in, and sign in", {
    body: Link.extend({ password: Password }),
    answer: Me,
  }),
  changeEmail: signedIn.post("/email", "Mail a link that confirms your address for reset links, or with null drop it", {
    body: z.strictObject({ current: TypedPassword, email: StaffEmail.nullable(), language: MailLanguage }),
    status: 204,
  }),
  confirmEmail: anyone.post("/confirm-email", "Confirm an account's address", { body: Link, status: 204 }),
  listTokens: get("/tokens", "The tenant's API tokens", { answer: TokenList }),
  makeToken: post("/tokens", "Make an API token for this tenant", { body: NewToken, status: 201, answer: MadeToken }),
  revokeToken: remove("/tokens/{id}", "Revoke an API token", { body: AdminWrite, status: 204 }),
});
