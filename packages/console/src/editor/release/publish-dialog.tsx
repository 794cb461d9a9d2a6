import { useEffect, useState } from "react";
import { unusedPictures } from "#edit";
import type { ProposedTests, PublishReport } from "#protocol";
import {
  ApiError,
  api,
  Button,
  Dialog,
  ErrorNotice,
  newMessageId,
  Select,
  toast,
  useFormAction,
  useRequest,
  useTenant,
} from "../../kit/index.ts";
import { CautionList, lossNames, needsConsent } from "../../stock/cautions.tsx";
import { CASES, type Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useTrialVersion } from "../draft/use-live.ts";
import { useEditing } from "../editing/editing.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { NoMail } from "../launch/no-mail.tsx";
import { useEditorStrings } from "../strings.ts";
import { UnsavedCells } from "../tables/unsaved-cells.tsx";
import { CasesReport } from "./cases-report.tsx";
import { ChangeSummary } from "./change-summary.tsx";
import { Diff } from "./diff.tsx";
import { DryRun } from "./dry-run.tsx";
import { OffSaleNotice } from "./off-sale-notice.tsx";
import { useReleaseStrings } from "./strings.ts";

interface Props {
  onStale(): unknown;
  onPublished(): unknown;
  onClose(): void;
}

const SHARES = [100, 50, 25, 10, 5];

export function PublishDialog({ onStale, onPublished, onClose }: Props) {
  const t = useReleaseStrings();
  const editor = useEditorStrings();
  const path = useTenant().base;
  const { base, sources, store } = useDraft();
  const { words } = useEditing();
  const [accepted, setAccepted] = useState(false);
  const [, setTried] = useTrialVersion();
  const [share, setShare] = useState(100);
  // A picture that was added, or that the YAML stopped naming, waits in the draft until now.
  useEffect(
    () => store.change(Object.fromEntries(unusedPictures(store.current().sources).map((name) => [name, null]))),
    [store],
  );

  async function post(body: object, signal?: AbortSignal) {
    try {
      return await api<PublishReport>("POST", `${path}/versions`, body, signal);
    } catch (failure) {
      if (failure instanceof ApiError && failure.code === "stale_base") await onStale();
      throw failure;
    }
  }

  const { data, error } = useRequest(
    async (signal) => {
      setAccepted(false);
      return { report: await post({ sources, base: base.version, dry_run: true }, signal), id: newMessageId() };
    },
    [sources, base.version],
  );
  const { report, id } = data ?? {};

  const publishing = useFormAction(async () => {
    const accept = accepted ? lossNames(report?.cautions) : [];
    const { version, status } = await post({ sources, base: base.version, share, accept, message_id: id });
    onClose();
    // A trial may be dropped, so the draft stays one until its version is live.
    if (status === "trial") setTried(version ?? "");
    else store.rebase({ version, sources }, store.current().sources);
    toast(status === "trial" ? t.trialBegun(share) : t.published);
    await onPublished();
    if (status !== "trial") await dropPublishedProposals(path, sources);
  });

  return (
    <Dialog wide title={editor.reviewAndPublish} onClose={onClose}>
      {/* The first publication may come by the toolbar, past every step of Launch. */}
      {!base.version && <NoMail />}
      <UnsavedCells kind="products" />
      <UnsavedCells kind="faq" />
      {report?.status === "refused" && <OffSaleNotice />}
      <CautionList
        nameOf={(id) => words.product(id)}
        cautions={report?.cautions}
        accepted={accepted}
        onAccept={setAccepted}
      />
      {report && <DryRun report={report} sources={sources} />}
      {report?.tests && sources[CASES]?.trim() && <CasesReport key={report.version} sources={sources} />}
      {!report && !error && (
        <p className="row muted" role="status">
          <span className="spinner" /> {t.examining}
        </p>
      )}
      <h3>{t.changes}</h3>
      <ChangeSummary before={base.sources} after={sources} />
      <Disclosure name="diff" summary={t.inTheFiles}>
        <Diff before={base.sources} after={sources} />
      </Disclosure>
      <div className="stack tight editor-decision">
        <ErrorNotice error={error ?? publishing.error} />
        <div className="row spread">
          <span className="muted small">{report?.status === "refused" ? t.cannotPublish : t.publishHint}</span>
          <div className="row">
            {base.version && (
              <Select
                name="share"
                aria-label={t.audience}
                value={share}
                options={SHARES.map((each) => [String(each), t.forShare(each)])}
                onPick={(picked) => setShare(Number(picked))}
              />
            )}
            <Button onClick={onClose}>{editor.cancel}</Button>
            <Button
              variant="primary"
              data-action="confirm"
              disabled={report?.status !== "dry_run" || (needsConsent(report.cautions) && !accepted)}
              busy={publishing.busy}
              onClick={publishing.run}
            >
              {t.publish}
            </Button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}

async function dropPublishedProposals(path: string, sources: Sources): Promise<void> {
  const { items } = await api<ProposedTests>("GET", `${path}/proposed-tests`);
  for (const { session_id, yaml } of items) {
    if (Object.values(sources).includes(yaml)) await api("DELETE", `${path}/proposed-tests/${session_id}`, {});
  }
}
