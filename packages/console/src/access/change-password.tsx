import { api, Field, FormDialog, refetchAll, toast, useKitStrings } from "../kit/index.ts";
import { NewPasswordField } from "./credentials.tsx";
import { explainInvalid } from "./explain-invalid.ts";
import { useAccessStrings } from "./strings.ts";

export function ChangePassword({ name, onClose }: { name: string; onClose(): void }) {
  const t = useAccessStrings();
  async function change(form: FormData) {
    await api("POST", "/password", Object.fromEntries(form)).catch(explainInvalid(t.rules));
    await refetchAll();
    toast(t.changed);
  }
  return (
    <FormDialog title={t.changePassword(name)} submit={useKitStrings().save} onSubmit={change} onClose={onClose}>
      <p className="muted">{t.changeHint}</p>
      <Field label={t.currentPassword}>
        <input name="current" type="password" required autoComplete="current-password" />
      </Field>
      <NewPasswordField />
    </FormDialog>
  );
}
