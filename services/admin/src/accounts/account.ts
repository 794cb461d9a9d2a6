import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { StaffRole } from "#protocol";
import { PasswordHash } from "./password.ts";

const Grants = z.array(z.object({ tenant: z.string(), roles: z.array(StaffRole) }));
type Grants = z.infer<typeof Grants>;

/** Who made a link or a token. A later account of the same name is someone else, and so is a later admin token. */
export const Maker = z.union([
  z.object({ name: z.string(), created_at: z.string() }),
  z.object({ name: z.string(), admin_token: z.string() }),
]);
export type Maker = z.infer<typeof Maker>;

const Link = z.object({ hash: z.string(), expires_at: z.string() });
const AccountLink = z.discriminatedUnion("kind", [
  Link.extend({ kind: z.literal("mailed_reset"), to: z.string() }),
  Link.extend({ kind: z.literal("given_reset"), maker: Maker }),
  Link.extend({ kind: z.literal("confirmation"), to: z.string() }),
]);
export type AccountLink = z.infer<typeof AccountLink>;

export const Account = z.object({
  format: z.literal(1),
  /** Unique among those who work in one tenant. Another tenant may have a namesake, told apart by its password. */
  name: z.string(),
  /** The document's name, where a namesake had `name`. It would tell of that namesake, so it never leaves the store. */
  id: z.string().optional(),
  created_at: z.string(),
  password: PasswordHash,
  operator: z.literal(true).optional(),
  /** An address that a mailed link has proved. `set_password` says that the password came through it, so no owner knows it. */
  email: z.object({ address: z.string(), set_password: z.boolean() }).optional(),
  /** Kept here, so that one write both uses a link and ends it. */
  links: z.array(AccountLink).optional(),
  grants: Grants,
  /** The roles that people last gave, where a restore has lowered them. A later backup can bring these back, and no more. */
  before_restore: Grants.optional(),
  /** A cookie is good only while its sign-in is listed here, so any server can end it for all. */
  sign_ins: z.array(z.object({ id: z.string(), expires: z.string() })),
});
export type Account = z.infer<typeof Account>;

export const idOf = ({ id, name }: Account) => id ?? name;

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

/** A new password ends every sign-in and link. */
export const withChangedPassword = (account: Account, password: PasswordHash): Account => ({
  ...account,
  password,
  links: undefined,
  sign_ins: [],
});

/** A password that shuts out whoever had the account, so their address must not bring them back. */
export const withPassword = (account: Account, password: PasswordHash): Account =>
  withEmail(withChangedPassword(account, password), undefined);

/** A password that was set through a link mailed to `address`. */
export const withProvedPassword = (account: Account, password: PasswordHash, address: string): Account => ({
  ...withChangedPassword(account, password),
  email: { address, set_password: true },
});

/** Ends every link, since some went to the earlier address. */
export const withEmail = (account: Account, address: string | undefined): Account => ({
  ...account,
  email: address === undefined ? undefined : { address, set_password: false },
  links: undefined,
});

/**
 * For an account that someone else is about to let into more tenants. An owner who knew its password may have left a
 * link or their own address in it. An address that is also the account's name is kept, since whoever lets it in can see it.
 */
export const withoutHiddenWaysIn = (account: Account): Account =>
  account.email?.address === account.name ? { ...account, links: undefined } : withEmail(account, undefined);
