import "./leads.css";
import { Contact, Download } from "lucide-react";
import { useSearchParams } from "wouter";
import type { Lead, LeadList } from "#protocol";
import { PeriodSelect, usePeriod } from "../analytics/period.tsx";
import {
  Button,
  download,
  Empty,
  Loaded,
  Notice,
  Page,
  Panel,
  useAction,
  useLanguage,
  usePaged,
  useTenant,
  withQuery,
} from "../kit/index.ts";
import { LeadRow } from "./lead-row.tsx";
import { useLeadStrings } from "./strings.ts";

/** Each request is logged, so none is made that the reader did not ask for. */
const ONLY_WHEN_ASKED = {
  revalidateAll: false,
  revalidateFirstPage: false,
  revalidateOnFocus: false,
  revalidateOnReconnect: false,
};

export function LeadsPage() {
  const t = useLeadStrings();
  const { base, tenant } = useTenant();
  const [, setParams] = useSearchParams();
  const period = usePeriod();
  const query = { ...period, language: useLanguage() };
  const list = usePaged<Lead, LeadList>(`${base}/leads`, query, ONLY_WHEN_ASKED);
  const name = `${tenant}-${t.title.toLowerCase()}-${"month" in period ? period.month : `${period.days}d`}.csv`;
  const file = useAction(() => download(withQuery(`${base}/leads/export`, query), name));
  const damaged = list.pages.flatMap((page) => page.damaged).length;
  const actions = (
    <>
      <PeriodSelect period={period} onPick={setParams} />
      <Button icon={Download} data-action="export" busy={file.busy} onClick={file.run}>
        {t.download}
      </Button>
    </>
  );
  return (
    <Page title={t.title} help="leads" lead={t.lead} actions={actions}>
      {list.pages.some(({ lagging }) => lagging) && <Notice tone="warn">{t.lagging}</Notice>}
      {damaged > 0 && <Notice tone="warn">{t.damaged(damaged)}</Notice>}
      <Panel flush>
        <Loaded query={list}>
          {(leads) =>
            leads.length === 0 && !list.more ? (
              <Empty icon={Contact} title={t.empty}>
                {t.emptyHint}
              </Empty>
            ) : (
              <ul className="plain-list leads">
                {leads.map((lead) => (
                  <LeadRow key={lead.session_id} lead={lead} />
                ))}
              </ul>
            )
          }
        </Loaded>
        {list.more}
      </Panel>
    </Page>
  );
}
