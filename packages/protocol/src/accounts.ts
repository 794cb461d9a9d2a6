import { z } from "zod";
import { Strings } from "./chat.ts";

/** `ops` has the inbox and sessions, `editor` the editor, both the analytics. `owner` has all, the accounts and the log. */
export const StaffRole = z.enum(["ops", "editor", "owner"]);
export type StaffRole = z.infer<typeof StaffRole>;

export const PASSWORD_LENGTH = { min: 10, max: 200 };

const tidy = z.string().overwrite((name) => name.normalize("NFKC").trim().toLowerCase());

export const TypedName = tidy.max(200);
export const TypedPassword = z.string().max(1_000);

export const AccountName = tidy
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]{0,99}$/u,
    "must be up to 100 letters, digits and . _ @ + -, with no space",
  )
  .refine((name) => name !== "token" && name !== "cli", "is reserved, since the log uses it");

export const Password = z
  .string()
  .min(PASSWORD_LENGTH.min, `must have at least ${PASSWORD_LENGTH.min} characters`)
  .max(PASSWORD_LENGTH.max, `must have at most ${PASSWORD_LENGTH.max} characters`);

/** What every write under a tenant may carry. */
export const AdminWrite = z.strictObject({
  message_id: z.string().min(1).max(200).optional().describe("Makes the request safe to repeat."),
});

export const Roles = z.array(StaffRole).min(1, "must name a role").max(10);

export const SetUpRequest = z.strictObject({
  token: z.string().max(500).describe("From the link that the server printed: /admin/set-up#token=…"),
  name: AccountName,
  password: Password,
});
export const SignInRequest = z.strictObject({
  name: TypedName,
  password: TypedPassword,
  tenant: z.string().max(200).optional().describe("Chooses among namesakes with one password. Default: the oldest."),
  ask: z.boolean().optional().describe("In place of that default, answer 409 `several_accounts` with their `tenants`."),
});
export const PasswordChange = z.strictObject({ current: TypedPassword, password: Password });
export const NewAccount = AdminWrite.extend({
  name: AccountName,
  password: Password.optional().describe("Left out to add an account that you already manage in another tenant."),
  roles: Roles,
});
export const RolesChange = AdminWrite.extend({ roles: Roles });
export const PasswordReset = AdminWrite.extend({ password: Password });

export const SetUpState = z.object({ needed: z.boolean().describe("No account exists yet.") });

export const Me = z.object({
  name: z.string(),
  operator: z.boolean().describe("Runs the server, and is an owner of every tenant."),
  email: z.string().nullable().describe("The confirmed address that gets reset links."),
  csrf_token: z.string().describe("Sent as X-CSRF-Token with every request that is not a GET."),
  tenants: z
    .array(
      z.object({
        tenant: z.string(),
        name: z.string().describe("The shop's name, else the flow's."),
        languages: Strings,
        roles: z.array(StaffRole).readonly(),
        suspended: z.boolean(),
        timezone: z.string().optional(),
      }),
    )
    .readonly(),
});
export type Me = z.infer<typeof Me>;

export const AccountView = z.object({
  name: z.string(),
  roles: z.array(StaffRole).readonly().describe("In this tenant."),
  operator: z.boolean(),
  created_at: z.string(),
  can_reset_password: z.boolean(),
});
export type AccountView = z.infer<typeof AccountView>;

export const AccountList = z.object({ items: z.array(AccountView).readonly() });
export type AccountList = z.infer<typeof AccountList>;

/** Who did what. It holds none of a customer's words. */
export const LogEntry = z.object({
  format: z.literal(1),
  at: z.string(),
  by: z
    .string()
    .describe('An account, "cli", "token" for SENDA_ADMIN_TOKEN, or "token:NAME" for a token of the tenant.'),
  action: z.string().describe("The operation's id, such as eraseSession."),
  target: z.string().nullable().describe("A session's id, an account's name or a version."),
  detail: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type LogEntry = z.infer<typeof LogEntry>;

export const LogPage = z.object({ items: z.array(LogEntry).readonly(), next_cursor: z.string().nullable() });
export type LogPage = z.infer<typeof LogPage>;
