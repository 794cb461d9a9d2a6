import { api, Notice, refetchAll } from "../kit/index.ts";
import { AccessForm } from "./access-form.tsx";
import { NameField, NewPasswordField } from "./credentials.tsx";
import { useAccessStrings } from "./strings.ts";
import { useLinkToken } from "./use-link-token.ts";

export function SetUp() {
  const t = useAccessStrings();
  const token = useLinkToken();
  if (!token) return <Notice data-state="no-link">{t.needsLink}</Notice>;
  return (
    <AccessForm submit={t.create} onSubmit={(boxes) => api("POST", "/set-up", { token, ...boxes }).then(refetchAll)}>
      <p className="muted">{t.setUpHint}</p>
      <NameField hint={t.nameHint} autoFocus />
      <NewPasswordField />
    </AccessForm>
  );
}
