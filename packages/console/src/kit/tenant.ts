import { createContext, use } from "react";
import type { Me, StaffRole } from "#protocol";

export type Membership = Me["tenants"][number];

export const TenantContext = createContext<
  (Membership & { me: string; email: string | null; isOperator: boolean }) | null
>(null);

export const may = ({ roles }: Membership, role: StaffRole) => roles.includes(role) || roles.includes("owner");

/** The open tenant. `me` is the account, `base` starts its API paths, and `home` its links. */
export function useTenant() {
  const membership = use(TenantContext);
  if (!membership) throw new Error("No tenant is open.");
  const home = `/${encodeURIComponent(membership.tenant)}`;
  return { ...membership, home, base: `/tenants${home}`, may: (role: StaffRole) => may(membership, role) };
}
