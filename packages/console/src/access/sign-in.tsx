import { useState } from "react";
import { useLocation } from "wouter";
import { ApiError, api, Dialog, Field, refetchAll, Select } from "../kit/index.ts";
import { AccessForm } from "./access-form.tsx";
import { NameField } from "./credentials.tsx";
import { useAccessStrings } from "./strings.ts";

type Choices = readonly { tenant: string; name: string }[];

/** Someone may have an account in each of two tenants, with one name and one password, and is then asked which. */
export function SignIn({ name }: { name?: string }) {
  const t = useAccessStrings();
  const [, tenant] = useLocation()[0].split("/");
  const [choices, setChoices] = useState<Choices>();
  async function signIn(boxes: object) {
    try {
      await api("POST", "/sign-in", { tenant, ask: true, ...boxes });
      await refetchAll();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "several_accounts")) throw error;
      setChoices(error.body.tenants as Choices);
    }
  }
  return (
    <AccessForm submit={t.signIn} onSubmit={signIn}>
      <NameField defaultValue={name} readOnly={name !== undefined} autoFocus={name === undefined} />
      <Field label={t.password}>
        <input name="password" type="password" required autoComplete="current-password" />
      </Field>
      {choices && (
        <Field label={t.whichBusiness}>
          <Select name="tenant" autoFocus options={choices.map((choice) => [choice.tenant, choice.name])} />
        </Field>
      )}
    </AccessForm>
  );
}

/** Only the same account may go on with the page underneath. Closing it starts afresh. */
export function SignInAgain({ name }: { name: string }) {
  const t = useAccessStrings();
  return (
    <Dialog title={t.ended} onClose={() => location.reload()}>
      <p className="muted">{t.endedHint}</p>
      <SignIn name={name} />
    </Dialog>
  );
}
