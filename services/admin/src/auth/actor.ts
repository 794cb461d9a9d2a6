import type { StaffRole } from "#protocol";

/** Who is asking: a signed-in account, or the holder of the admin token. */
export interface Actor {
  /** The account's name, or "token". */
  readonly name: string;
  /** Whoever runs the server, who is also an owner of every tenant. */
  readonly isOperator: boolean;
  rolesIn(tenant: string): readonly StaffRole[];
}

export function hasRole(actor: Actor, tenant: string, role: StaffRole | "any" | "operator"): boolean {
  if (role === "operator") return actor.isOperator;
  return actor.rolesIn(tenant).some((held) => role === "any" || held === role || held === "owner");
}
