import { type ReactNode, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { useLocation } from "wouter";
import type { OpenInvitation } from "#protocol";
import { type ApiError, api, ErrorNotice, Loading, Notice } from "../kit/index.ts";
import { AcceptInvitation } from "./accept-invitation.tsx";
import { AccessForm } from "./access-form.tsx";
import { NameField, NewPasswordField } from "./credentials.tsx";
import { Entrance, EntrancePage } from "./entrance.tsx";
import { useAccessStrings } from "./strings.ts";
import { useLinkToken } from "./use-link-token.ts";

interface Props {
  token: string;
}

const PAGES = new Map([
  ["/invitation", InvitationPage],
  ["/reset-password", ResetPage],
  ["/confirm-email", ConfirmationPage],
]);

/** The page of a mailed or copied link, whoever is signed in; else `children`. A tenant may have such a page's name. */
export function LinkPageOr({ children }: { children: ReactNode }) {
  const Page = PAGES.get(useLocation()[0]);
  const token = useLinkToken();
  if (!Page || !token) return children;
  return (
    <Entrance>
      <Page key={token} token={token} />
    </Entrance>
  );
}

/** Reading a link does not use it, so a mail scanner that opens the page spoils nothing. */
function Opened<T>({ path, token, children }: Props & { path: string; children(link: T): ReactNode }) {
  const { data, error } = useSWRImmutable<T, ApiError>([path, token], () => api<T>("POST", path, { token }));
  if (data) return children(data);
  if (!error) return <Loading />;
  return (
    <>
      <ErrorNotice error={error} />
      <ToConsole />
    </>
  );
}

function ToConsole() {
  return (
    <a className="button" href="/admin/">
      {useAccessStrings().toConsole}
    </a>
  );
}

function InvitationPage({ token }: Props) {
  return (
    <EntrancePage id="invitation" title={useAccessStrings().invitation}>
      <Opened<OpenInvitation> path="/invitation/read" token={token}>
        {(invitation) => <AcceptInvitation token={token} invitation={invitation} />}
      </Opened>
    </EntrancePage>
  );
}

function ResetPage({ token }: Props) {
  const t = useAccessStrings();
  // A fresh page, with the link gone from the address and the history.
  const reset = ({ password }: Record<string, unknown>) =>
    api("POST", "/reset-password", { token, password }).then(() => location.replace("/admin/"));
  return (
    <EntrancePage id="reset-password" title={t.choosePassword}>
      <Opened<{ name: string }> path="/reset-password/read" token={token}>
        {({ name }) => (
          <AccessForm submit={t.saveAndSignIn} onSubmit={reset}>
            <NameField value={name} readOnly />
            <NewPasswordField />
            <p className="muted">{t.changeHint}</p>
          </AccessForm>
        )}
      </Opened>
    </EntrancePage>
  );
}

function ConfirmationPage({ token }: Props) {
  const t = useAccessStrings();
  const [done, setDone] = useState(false);
  const confirm = () => api("POST", "/confirm-email", { token }).then(() => setDone(true));
  return (
    <EntrancePage id="confirm-email" title={t.confirmEmail}>
      {done ? (
        <>
          <Notice tone="good" role="status" data-state="confirmed">
            {t.confirmed}
          </Notice>
          <ToConsole />
        </>
      ) : (
        <AccessForm submit={t.confirm} onSubmit={confirm}>
          <p className="muted">{t.confirmHint}</p>
        </AccessForm>
      )}
    </EntrancePage>
  );
}
