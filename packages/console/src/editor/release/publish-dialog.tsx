import { useEffect, useEffectEvent, useState } from "react";
import type { DraftFinding, ProposedTests, PublishReport } from "#protocol";
import {
  ApiError,
  api,
  Button,
  Dialog,
  newMessageId,
  ProblemNotice,
  toast,
  useAction,
  useTenant,
} from "../../kit/index.ts";
import { CautionList, needsConsent } from "../../stock/cautions.tsx";
import { CASES, type Sources } from "../draft/sources.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useStrings } from "../strings.ts";
import { CasesTrial } from "./cases-trial.tsx";
import { Diff } from "./diff.tsx";
import { Verdict } from "./verdict.tsx";

interface Props {
  onOpen(finding: DraftFinding): void;
  onStale(): unknown;
  onPublished(): unknown;
  onClose(): void;
}

const SHARES = [100, 50, 25, 10, 5];

export function PublishDialog({ onOpen, onStale, onPublished, onClose }: Props) {
  const t = useStrings();
  const path = useTenant().base;
  const { base, sources, store } = useDraft();
  const [{ report, error, id }, setTrial] = useState<{ report?: PublishReport; error?: unknown; id?: string }>({});

  const [accepted, setAccepted] = useState(false);
  const [share, setShare] = useState(100);

  async function post(body: object, signal?: AbortSignal) {
    try {
      return await api<PublishReport>("POST", `${path}/versions`, body, signal);
    } catch (failure) {
      if (failure instanceof ApiError && failure.code === "stale_base") await onStale();
      throw failure;
    }
  }

  const dryRun = useEffectEvent(post);
  useEffect(() => {
    const life = new AbortController();
    setTrial({});
    setAccepted(false);
    dryRun({ sources, base: base.version, dry_run: true }, life.signal).then(
      (next) => setTrial({ report: next, id: newMessageId() }),
      (failure) => life.signal.aborted || setTrial({ error: failure }),
    );
    return () => life.abort();
  }, [sources, base.version]);

  const publishing = useAction(
    async () => {
      const { version, status } = await post({ sources, base: base.version, share, message_id: id });
      onClose();
      // A trial may be dropped, so the draft stays one until its version is live.
      if (status !== "trial") store.rebase({ version, sources }, store.current().sources);
      toast(status === "trial" ? t.trialBegun(share) : t.published);
      await onPublished();
      if (status !== "trial") await dropProposals(path, sources);
    },
    { inline: true },
  );

  return (
    <Dialog wide title={t.reviewAndPublish} onClose={onClose}>
      <CautionList cautions={report?.cautions} accepted={accepted} onAccept={setAccepted} />
      {report && <Verdict report={report} onOpen={onOpen} />}
      {report?.tests && sources[CASES]?.trim() && <CasesTrial key={report.version} sources={sources} />}
      {!report && !error && (
        <p className="row muted" role="status">
          <span className="spinner" /> {t.examining}
        </p>
      )}
      <h3>{t.changes}</h3>
      <Diff before={base.sources} after={sources} />
      <div className="stack tight editor-decision">
        <ProblemNotice error={error ?? publishing.error} />
        <div className="row spread">
          <span className="muted small">{report?.status === "refused" ? t.cannotPublish : t.publishHint}</span>
          <div className="row">
            {base.version && (
              <select
                name="share"
                aria-label={t.audience}
                value={share}
                onChange={({ target }) => setShare(Number(target.value))}
              >
                {SHARES.map((each) => (
                  <option key={each} value={each}>
                    {t.forShare(each)}
                  </option>
                ))}
              </select>
            )}
            <Button onClick={onClose}>{t.cancel}</Button>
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

/** Those that have just been published. */
async function dropProposals(path: string, sources: Sources): Promise<void> {
  const { items } = await api<ProposedTests>("GET", `${path}/proposed-tests`);
  for (const { session_id, yaml } of items) {
    if (Object.values(sources).includes(yaml)) await api("DELETE", `${path}/proposed-tests/${session_id}`, {});
  }
}
