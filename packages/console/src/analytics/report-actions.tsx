import { Download, Mail } from "lucide-react";
import type { MailedReport } from "#protocol";
import { api, Button, download, toast, useAction, useTenant, withQuery } from "../kit/index.ts";
import { useMonthStrings } from "./month-strings.ts";

/** `query` is that of the page, so the file has the figures that are on the screen. */
export function ReportActions({ query }: { query: Record<string, string> }) {
  const t = useMonthStrings();
  const { base, tenant, may } = useTenant();
  const { month } = query;
  const file = useAction(() =>
    download(withQuery(`${base}/analytics/export`, query), `${tenant}-${month ?? `${query.days}d`}.csv`),
  );
  const mail = useAction(async () => {
    const { reached, failed } = await api<MailedReport>("POST", `${base}/analytics/mail`, { month });
    const sent = t.mailed(reached.join(", "));
    if (failed.length > 0) toast(`${sent} ${t.notMailed(failed.join(", "))}`, "danger");
    else toast(sent);
  });
  return (
    <>
      <Button icon={Download} data-action="export" busy={file.busy} onClick={file.run}>
        {t.download}
      </Button>
      {month && may("owner") && (
        <Button icon={Mail} data-action="mail" busy={mail.busy} onClick={mail.run}>
          {t.mail}
        </Button>
      )}
    </>
  );
}
