import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { StaffRole } from "#protocol";
import { PasswordHash } from "./password.ts";

const Grants = z.array(z.object({ tenant: z.string(), roles: z.array(StaffRole) }));
type Grants = z.infer<typeof Grants>;

export const Account = z.object({
  format: z.literal(1),
  name: z.string(),
  created_at: z.string(),
  password: PasswordHash,
  operator: z.literal(true).optional(),
  grants: Grants,
  /** The roles that people last gave, where a restore has lowered them. A later backup can bring these back, and no more. */
  before_restore: Grants.optional(),
  /** A cookie is good only while its sign-in is listed here, so any server can end it for all. */
  sign_ins: z.array(z.object({ id: z.string(), expires: z.string() })),
});
export type Account = z.infer<typeof Account>;

export const rolesOf = ({ grants }: Account, tenant: string): StaffRole[] =>
  grants.find((grant) => grant.tenant === tenant)?.roles ?? [];

/** No roles takes the account out of that tenant. */
export function withRoles(account: Account, tenant: string, given: readonly StaffRole[]): Account {
  const roles = StaffRole.options.filter((role) => given.includes(role));
  const set = (grants: Grants) => [
    ...grants.filter((grant) => grant.tenant !== tenant),
    ...(roles.length > 0 ? [{ tenant, roles }] : []),
  ];
  const { grants, before_restore } = account;
  return { ...account, grants: set(grants), ...(before_restore && { before_restore: set(before_restore) }) };
}

/** The account with only the roles that a backup gives it too. An owner holds every role. */
export function withinBackup({ before_restore, ...account }: Account, backedUp: Account | null | undefined): Account {
  const given = before_restore ?? account.grants;
  const grants = given.flatMap(({ tenant, roles: now }) => {
    const then = backedUp ? rolesOf(backedUp, tenant) : [];
    const roles = then.includes("owner") ? now : now.includes("owner") ? then : now.filter((it) => then.includes(it));
    return roles.length > 0 ? [{ tenant, roles }] : [];
  });
  return { ...account, grants, ...(!isDeepStrictEqual(grants, given) && { before_restore: given }) };
}

/** A new password ends every sign-in. */
export const withPassword = (account: Account, password: PasswordHash): Account => ({
  ...account,
  password,
  sign_ins: [],
});
