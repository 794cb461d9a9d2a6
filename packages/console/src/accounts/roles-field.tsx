import { useState } from "react";
import type { TokenRole } from "#protocol";
import { Checkbox } from "../kit/index.ts";
import { useAccountStrings } from "./strings.ts";

interface Props {
  initial: readonly TokenRole[];
  offered?: readonly TokenRole[];
}

export function RolesField({ initial, offered = ["ops", "editor", "owner"] }: Props) {
  const t = useAccountStrings();
  const [roles, setRoles] = useState(initial);
  const hints = offered.includes("orders") ? { ...t.roleHints, owner: t.tokenOwnerHint } : t.roleHints;
  return (
    <fieldset className="field">
      <legend>{t.rolesLegend}</legend>
      {offered.map((role) => (
        <Checkbox
          key={role}
          name="roles"
          value={role}
          required={roles.length === 0}
          checked={roles.includes(role)}
          onCheck={(on) => setRoles(on ? [...roles, role] : roles.filter((r) => r !== role))}
        >
          <span>
            {t.roles[role]} <span className="muted">· {hints[role]}</span>
          </span>
        </Checkbox>
      ))}
    </fieldset>
  );
}
