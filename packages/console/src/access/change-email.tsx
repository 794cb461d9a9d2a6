import type { MailState, Me } from "#protocol";
import { api, Dialog, Field, FormDialog, refetchAll, toast, useApi, useKitStrings, useLanguage } from "../kit/index.ts";
import { explainInvalid } from "./explain-invalid.ts";
import { useAccessStrings } from "./strings.ts";

/** The address that gets the account's reset links. */
export function ChangeEmail({ onClose }: { onClose(): void }) {
  const t = useAccessStrings();
  const { save } = useKitStrings();
  const language = useLanguage();
  const { data: me } = useApi<Me>("/me");
  const { data: server } = useApi<MailState>("/forgot-password");
  async function change(form: FormData) {
    const email = form.get("email") || null;
    await api("POST", "/email", { email, current: form.get("current"), language }).catch(explainInvalid(t.rules));
    await refetchAll();
    toast(email ? t.confirmationSent : t.emailDropped);
  }
  if (!me || !server) return null;
  if (!server.can_mail) {
    return (
      <Dialog title={t.recoveryEmail} onClose={onClose}>
        <p data-state="no-mail">{t.noMail}</p>
      </Dialog>
    );
  }
  return (
    <FormDialog title={t.recoveryEmail} submit={save} onSubmit={change} onClose={onClose}>
      <p className="muted">{me.email ? t.emailIs(me.email) : t.noEmail}</p>
      <Field label={t.email}>
        <input
          name="email"
          type="email"
          required={!me.email}
          autoComplete="email"
          defaultValue={me.email ?? (me.name.includes("@") ? me.name : "")}
        />
      </Field>
      <Field label={t.currentPassword}>
        <input name="current" type="password" required autoComplete="current-password" />
      </Field>
    </FormDialog>
  );
}
