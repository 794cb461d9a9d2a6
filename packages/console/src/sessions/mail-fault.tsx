import type { MailState } from "#protocol";
import { Notice, useApi, useTenant } from "../kit/index.ts";
import { useStrings } from "./strings.ts";

/** It stands over every page, since whoever counts on mail will not come to look. */
export function MailFault() {
  const t = useStrings();
  const failing = useApi<MailState>(`${useTenant().base}/mail`, { refreshInterval: 15_000 }).data?.failing;
  if (!failing) return null;
  return (
    <Notice tone="danger" role="alert" className="notice feed-fault" data-mail={failing.cause} title={failing.outcome}>
      <strong>{t.mailFailing}</strong> {t.mailCauses[failing.cause]} {t.mailKept}
    </Notice>
  );
}
