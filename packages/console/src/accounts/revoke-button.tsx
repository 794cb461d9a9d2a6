import { Trash2 } from "lucide-react";
import { useState } from "react";
import { api, Button, FormDialog, refetchAll, toast } from "../kit/index.ts";
import { useAccountStrings } from "./strings.ts";

export function RevokeButton({ path, title, hint }: { path: string; title: string; hint: string }) {
  const t = useAccountStrings();
  const [asking, setAsking] = useState(false);
  async function revoke() {
    await api("DELETE", path, {});
    toast(t.revoked);
    await refetchAll();
  }
  return (
    <>
      <Button variant="quiet" icon={Trash2} aria-label={title} data-action="revoke" onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog danger title={title} submit={t.revoke} onSubmit={revoke} onClose={() => setAsking(false)}>
          <p>{hint}</p>
        </FormDialog>
      )}
    </>
  );
}
