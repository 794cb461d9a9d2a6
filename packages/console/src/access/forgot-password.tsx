import { useState } from "react";
import type { MailState } from "#protocol";
import { api, Loaded, Notice, useApi, useLanguage } from "../kit/index.ts";
import { AccessForm } from "./access-form.tsx";
import { NameField } from "./credentials.tsx";
import { useAccessStrings } from "./strings.ts";

export function ForgotPassword() {
  const server = useApi<MailState>("/forgot-password");
  return <Loaded query={server}>{({ can_mail }) => <AskForLink canMail={can_mail} />}</Loaded>;
}

function AskForLink({ canMail }: { canMail: boolean }) {
  const t = useAccessStrings();
  const language = useLanguage();
  const [asked, setAsked] = useState(false);
  const ask = (boxes: object) => api("POST", "/forgot-password", { ...boxes, language }).then(() => setAsked(true));
  if (canMail && !asked) {
    return (
      <AccessForm submit={t.mailLink} onSubmit={ask}>
        <NameField label={t.nameOrEmail} autoFocus />
      </AccessForm>
    );
  }
  return (
    <>
      <Notice role="status" data-state={asked ? "asked" : "no-mail"}>
        {asked ? t.asked : t.noMail}
      </Notice>
      <p className="muted">
        {t.askOperator} <code className="nowrap">senda user password</code>
      </p>
    </>
  );
}
