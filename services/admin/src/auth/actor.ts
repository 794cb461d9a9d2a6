import type { StaffRole } from "#protocol";
import { type Account, rolesOf } from "../accounts/account.ts";

/** Who is asking: a signed-in account, or the holder of the admin token or of a tenant's token. */
export interface Actor {
  /** The account's name, "token", or "token:NAME". */
  readonly name: string;
  /** Whoever runs the server, who is also an owner of every tenant. */
  readonly isOperator: boolean;
  readonly account?: Account;
  /** The tenant, for a tenant's token. */
  readonly tokenOf?: string;
  rolesIn(tenant: string): readonly StaffRole[];
}

/** "any" is any role of staff. "orders" is that too, or a token that only reports orders. */
export type NeededRole = StaffRole | "any" | "orders" | "operator";

export const ADMIN_TOKEN_ACTOR: Actor = { name: "token", isOperator: true, rolesIn: () => ["owner"] };

export const actorOf = (account: Account): Actor => ({
  name: account.name,
  isOperator: account.operator === true,
  account,
  rolesIn: (tenant) => (account.operator ? ["owner"] : rolesOf(account, tenant)),
});

export function hasRole(actor: Actor, tenant: string, role: NeededRole): boolean {
  if (role === "operator") return actor.isOperator;
  if (role === "orders") return actor.tokenOf === tenant || hasRole(actor, tenant, "any");
  return actor.rolesIn(tenant).some((held) => role === "any" || held === role || held === "owner");
}
