import type { ReactNode } from "react";
import { Button, Notice, useTenant } from "../../kit/index.ts";
import { useLaunchStrings } from "./strings.ts";
import { useSetSettings } from "./use-set-settings.ts";
import { useSetUp } from "./use-set-up.ts";

/** Says that staff get no mail, and offers an owner their own address. `children` is another way to mend it. */
export function NoMail({ children }: { children?: ReactNode }) {
  const t = useLaunchStrings();
  const { may, email } = useTenant();
  const { staff_mail = "on", notifies } = useSetUp().data ?? {};
  const { run, busy } = useSetSettings();
  if (staff_mail === "on" || (staff_mail === "no_server" && notifies)) return null;

  return (
    <Notice tone="warn" className="row spread" data-lacks="mail">
      {t.noMail[staff_mail]}
      {staff_mail === "no_address" && (
        <div className="row">
          {may("owner") && email && (
            <Button data-action="mail-me" busy={busy} onClick={() => run({ notify: { email: [email] } })}>
              {t.mailMe(email)}
            </Button>
          )}
          {children}
        </div>
      )}
    </Notice>
  );
}
