import { BookCheck, Check, Trash2 } from "lucide-react";
import { useState } from "react";
import { useSWRConfig } from "swr";
import { useLocation } from "wouter";
import { api, Button, FormDialog, toast, useAction, useTenant } from "../kit/index.ts";
import { Assignee } from "./assignee.tsx";
import { GoldenDialog } from "./golden/golden-dialog.tsx";
import { useSession } from "./open-session.ts";
import { useStrings } from "./strings.ts";

export function SessionActions() {
  const t = useStrings();
  const { session, path, post } = useSession();
  const { home } = useTenant();
  const [, navigate] = useLocation();
  const cache = useSWRConfig();
  const [dialog, setDialog] = useState<"golden" | "erase">();
  const close = () => setDialog(undefined);
  const resolve = useAction(() => post("resolve", { after: session.turn }).then(() => toast(t.resolved)));

  // An approval leaves the inbox by being decided.
  const canResolve =
    session.flags.some((flag) => flag !== "approval") ||
    (session.inbox !== "none" && session.status !== "waiting_approval");

  async function erase() {
    await api("DELETE", path, {});
    navigate(`${home}/sessions`, { replace: true });
    toast(t.erased);
    await cache.mutate((key) => String(key).startsWith(path), undefined, { revalidate: false });
  }

  return (
    <>
      <Button variant="quiet" icon={Trash2} data-action="erase" onClick={() => setDialog("erase")}>
        {t.erase}
      </Button>
      <Button icon={BookCheck} data-action="golden" disabled={session.turn === 0} onClick={() => setDialog("golden")}>
        {t.makeTest}
      </Button>
      <Assignee />
      {canResolve && (
        <Button variant="primary" icon={Check} data-action="resolve" busy={resolve.busy} onClick={() => resolve.run()}>
          {t.resolve}
        </Button>
      )}
      {dialog === "golden" && <GoldenDialog onClose={close} />}
      {dialog === "erase" && (
        <FormDialog danger title={t.eraseTitle} submit={t.eraseForGood} onSubmit={erase} onClose={close}>
          <p>{t.eraseHint}</p>
        </FormDialog>
      )}
    </>
  );
}
