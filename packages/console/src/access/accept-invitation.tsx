import { useState } from "react";
import type { OpenInvitation } from "#protocol";
import { useAccountStrings } from "../accounts/strings.ts";
import { ApiError, api, Checkbox, Field, Notice } from "../kit/index.ts";
import { AccessForm } from "./access-form.tsx";
import { NameField, NewPasswordField } from "./credentials.tsx";
import { useAccessStrings } from "./strings.ts";

export function AcceptInvitation({ token, invitation }: { token: string; invitation: OpenInvitation }) {
  const t = useAccessStrings();
  const { roles } = useAccountStrings();
  const [hasAccount, setHasAccount] = useState(false);
  const [mustRenew, setMustRenew] = useState(false);
  async function accept(boxes: object) {
    try {
      await api("POST", "/invitation", { token, ...boxes });
      // A fresh page, with the link gone from the address and the history.
      location.replace(`/admin/${encodeURIComponent(invitation.tenant)}`);
    } catch (error) {
      if (mustRenew || !(error instanceof ApiError && error.code === "new_password_needed")) throw error;
      setMustRenew(true);
    }
  }
  return (
    <AccessForm submit={t.accept} onSubmit={accept}>
      <p>{t.invitedTo(invitation.name, invitation.roles.map((role) => roles[role]).join(", "))}</p>
      <Checkbox checked={hasAccount} onCheck={setHasAccount} data-action="have-account">
        {t.haveAccount}
      </Checkbox>
      <NameField defaultValue={invitation.email ?? ""} hint={hasAccount ? undefined : t.signInName} />
      {hasAccount && (
        <Field label={t.currentPassword}>
          <input name="current" type="password" required autoComplete="current-password" />
        </Field>
      )}
      {hasAccount && mustRenew && (
        <Notice role="status" data-state="must-renew">
          {t.mustRenew}
        </Notice>
      )}
      {(!hasAccount || mustRenew) && <NewPasswordField />}
    </AccessForm>
  );
}
