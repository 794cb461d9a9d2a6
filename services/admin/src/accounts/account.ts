import { z } from "zod";
import { StaffRole } from "#protocol";
import { PasswordHash } from "./password.ts";

export const Account = z.object({
  format: z.literal(1),
  name: z.string(),
  created_at: z.string(),
  password: PasswordHash,
  grants: z.array(z.object({ tenant: z.string(), roles: z.array(StaffRole) })),
  /** A cookie is good only while its sign-in is listed here, so any server can end it for all. */
  sign_ins: z.array(z.object({ id: z.string(), expires: z.string() })),
});
export type Account = z.infer<typeof Account>;

export const rolesOf = ({ grants }: Account, tenant: string): StaffRole[] =>
  grants.find((grant) => grant.tenant === tenant)?.roles ?? [];

/** No roles takes the account out of that tenant. */
export function withRoles(account: Account, tenant: string, given: readonly StaffRole[]): Account {
  const roles = StaffRole.options.filter((role) => given.includes(role));
  const others = account.grants.filter((grant) => grant.tenant !== tenant);
  return { ...account, grants: roles.length > 0 ? [...others, { tenant, roles }] : others };
}

/** A new password ends every sign-in. */
export const withPassword = (account: Account, password: PasswordHash): Account => ({
  ...account,
  password,
  sign_ins: [],
});
