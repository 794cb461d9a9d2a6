import { CircleUser, KeyRound, LogOut, Mail } from "lucide-react";
import { useState } from "react";
import { ChangeEmail } from "../access/change-email.tsx";
import { ChangePassword } from "../access/change-password.tsx";
import { useAccessStrings } from "../access/strings.ts";
import { api, Button, useAction } from "../kit/index.ts";
import { Preferences } from "./preferences.tsx";
import { useShellStrings } from "./strings.ts";

export function AccountMenu({ name }: { name: string }) {
  const t = useShellStrings();
  const { recoveryEmail } = useAccessStrings();
  const [changing, setChanging] = useState<"password" | "email">();
  // A fresh page, so that no customer's words stay in memory for whoever signs in next.
  const signOut = useAction(() => api("POST", "/sign-out", {}).then(() => location.assign("/admin/")));

  return (
    <>
      <Button className="account" variant="quiet" icon={CircleUser} popoverTarget="account-menu" data-action="account">
        <span>{name}</span>
      </Button>
      <div id="account-menu" className="account-menu" popover="auto">
        <div className="stack">
          <Preferences />
          <div className="stack tight">
            <Button icon={KeyRound} data-action="change-password" onClick={() => setChanging("password")}>
              {t.changePassword}
            </Button>
            <Button icon={Mail} data-action="change-email" onClick={() => setChanging("email")}>
              {recoveryEmail}
            </Button>
            <Button icon={LogOut} data-action="sign-out" busy={signOut.busy} onClick={signOut.run}>
              {t.signOut}
            </Button>
          </div>
        </div>
      </div>
      {changing === "password" && <ChangePassword name={name} onClose={() => setChanging(undefined)} />}
      {changing === "email" && <ChangeEmail onClose={() => setChanging(undefined)} />}
    </>
  );
}
