import { useLayoutEffect, useState } from "react";
import { useSWRConfig } from "swr";
import type { Me } from "#protocol";
import { Entrance } from "../access/entrance.tsx";
import { SignInAgain } from "../access/sign-in.tsx";
import { setSignIn } from "../kit/api.ts";
import { Failure, Loading, useApi, useLanguage, withQuery } from "../kit/index.ts";
import { Workspace } from "./workspace.tsx";

/** When a sign-in ends, the page stays under a dialog, so that nothing typed is lost. */
export function Gate() {
  const cache = useSWRConfig();
  const path = withQuery("/me", { language: useLanguage() });
  const { data: me, error, mutate } = useApi<Me>(path, { keepPreviousData: true });
  useLayoutEffect(() => setSignIn({ csrfToken: me?.csrf_token ?? "", recheck: () => mutate() }), [me, mutate]);

  const refresh = () => cache.mutate(() => true);
  if (!me) return <Outside error={error} onEnter={refresh} />;
  return (
    <>
      <Workspace me={me} onAccountChange={refresh} />
      {error?.status === 401 && <SignInAgain name={me.name} onEnter={refresh} />}
    </>
  );
}

/** Once shown, the entrance stays: a change of language asks for the account again, and must not empty the form. */
function Outside({ error, onEnter }: { error?: { status: number }; onEnter(): Promise<unknown> }) {
  const [signedOut, setSignedOut] = useState(false);
  if (error?.status === 401 && !signedOut) setSignedOut(true);
  if (signedOut) return <Entrance onEnter={onEnter} />;
  return <main>{error ? <Failure error={error} onRetry={onEnter} /> : <Loading />}</main>;
}
