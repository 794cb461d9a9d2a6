import type { ReactNode } from "react";
import type { TokenRole } from "#protocol";
import { Badge } from "../kit/index.ts";
import { useAccountStrings } from "./strings.ts";

export function RoleBadges({ roles, children }: { roles: readonly TokenRole[]; children?: ReactNode }) {
  const t = useAccountStrings();
  return (
    <div className="row">
      {roles.map((role) => (
        <Badge key={role} tone={role === "owner" ? "good" : "info"}>
          {t.roles[role]}
        </Badge>
      ))}
      {children}
    </div>
  );
}
