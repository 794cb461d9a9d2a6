import { useState } from "react";
import type { InvitationList, MadeInvitation, StaffRole } from "#protocol";
import { explainInvalid } from "../access/explain-invalid.ts";
import { useAccessStrings } from "../access/strings.ts";
import { api, Checkbox, Field, refetchAll, Select, StoredInput, toast, useApi, useLanguage } from "../kit/index.ts";
import { reachable } from "./reachable.ts";
import { RolesField } from "./roles-field.tsx";
import { SecretDialog } from "./secret-dialog.tsx";
import { useAccountStrings } from "./strings.ts";

interface Props {
  /** Starts the tenant's API paths. */
  base: string;
  roles?: readonly StaffRole[];
  onClose(): void;
}

export function InviteDialog({ base, roles = ["ops"], onClose }: Props) {
  const t = useAccountStrings();
  const { rules } = useAccessStrings();
  const language = useLanguage();
  const canMail = useApi<InvitationList>(`${base}/invitations`).data?.can_mail === true;
  const [wantsMail, setWantsMail] = useState(true);
  const byMail = canMail && wantsMail;

  async function invite(form: FormData) {
    const [email, language] = [form.get("email") || undefined, form.get("language") ?? undefined];
    const body = { email, language, roles: form.getAll("roles"), by_mail: byMail };
    const { link } = await api<MadeInvitation>("POST", `${base}/invitations`, body).catch(explainInvalid(rules));
    await refetchAll();
    if (!link) return void toast(t.invited);
    return { label: t.invitationLink, value: reachable(link), hint: t.invitationLinkHint };
  }
  return (
    <SecretDialog
      storeAs="invitation"
      title={t.invite}
      submit={byMail ? t.sendInvitation : t.makeLink}
      onSubmit={invite}
      onClose={onClose}
    >
      <Field label={byMail ? t.theirEmail : t.theirEmailOptional} hint={t.inviteHint}>
        <StoredInput name="email" type="email" required={byMail} autoComplete="off" />
      </Field>
      <RolesField initial={roles} />
      {canMail && (
        <Checkbox name="by_mail" checked={wantsMail} onCheck={setWantsMail}>
          {t.byMail}
        </Checkbox>
      )}
      {byMail && (
        <Field label={t.mailLanguage}>
          <Select name="language" defaultValue={language} options={Object.entries({ es: "Español", en: "English" })} />
        </Field>
      )}
    </SecretDialog>
  );
}
