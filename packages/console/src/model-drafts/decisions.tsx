import { Check } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { ModelDraftView } from "#protocol";
import { api, Button, Field, FormDialog, newMessageId, StoredInput, useAction, useStoredState } from "../kit/index.ts";
import { CautionList, lossNames, needsConsent } from "../stock/cautions.tsx";
import { CustomerWords } from "./customer-words.tsx";
import { ProposedRules } from "./proposed-rules.tsx";
import { Remarks } from "./remarks.tsx";
import { isStalled } from "./status-badge.tsx";
import { useModelDraftStrings } from "./strings.ts";
import { UncoveredWarnings } from "./uncovered-warnings.tsx";

export function Decisions({
  draft,
  path,
  refresh,
  beforeApproval,
}: {
  draft: ModelDraftView;
  path: string;
  refresh(): Promise<unknown>;
  beforeApproval?(): Promise<unknown>;
}) {
  const t = useModelDraftStrings();
  const [asking, setAsking] = useState(false);
  const [acceptedAs, setAccepted] = useState<string>();
  const { hash, status, cautions } = draft;
  // The last request stays until the model has answered it, so that it need not be typed again.
  const [asked, setAsked] = useStoredState(`drafts/${draft.id}/asked`, "");
  const hasFailed = draft.notice?.code === "model_failed" || draft.notice?.code === "declined";
  const isAnswered = asked !== "" && !hasFailed && !draft.running && !isStalled(draft);
  const onAnswered = useEffectEvent(() => setAsked(""));
  useEffect(() => {
    if (isAnswered) onAnswered();
  }, [isAnswered]);
  const accept = lossNames(cautions);
  const shown = [hash, ...accept].join();
  const accepted = acceptedAs === shown;
  // Refreshes after a refusal too, which means that the model draft has changed.
  const send = (decision: object) =>
    api("POST", `${path}/decision`, { message_id: newMessageId(), ...decision }).finally(refresh);
  const { run, busy } = useAction(async (decision: { action: string; [more: string]: unknown }) => {
    if (decision.action === "approve") await beforeApproval?.();
    await send(decision);
  });
  const undecided = draft.rules.filter(({ verdict }) => !verdict).length;
  const approval = draft.editor ? t.forEditor : t;
  const reject = status !== "writing" && (
    <Button variant="quiet" disabled={busy} data-action="reject" onClick={() => run({ action: "reject" })}>
      {approval.reject}
    </Button>
  );

  if (isStalled(draft)) {
    return (
      <div className="row">
        <Button variant="primary" busy={busy} data-action="continue" onClick={() => run({ action: "continue" })}>
          {t.continue}
        </Button>
        {reject}
        <span className="muted small">{t.stalledHint}</span>
      </div>
    );
  }
  if (status !== "waiting") return null;
  return (
    <>
      <Remarks remarks={draft.left_out} />
      {draft.editor && draft.after && <CustomerWords hash={hash} before={draft.before} after={draft.after} />}
      <ProposedRules
        rules={draft.rules}
        busy={busy}
        onDecide={(verdict, id) => run({ action: "rules", hash, [verdict]: [id] })}
      />
      <UncoveredWarnings {...draft.uncovered} />
      <CautionList cautions={cautions} accepted={accepted} onAccept={(on) => setAccepted(on ? shown : undefined)} />
      <div className="row">
        <Button
          variant="primary"
          icon={Check}
          busy={busy}
          data-action="approve"
          disabled={undecided > 0 || (needsConsent(cautions) && !accepted)}
          onClick={() => run({ action: "approve", hash, accept })}
        >
          {approval.approve}
        </Button>
        <Button disabled={busy} data-action="changes" onClick={() => setAsking(true)}>
          {t.askChanges}
        </Button>
        {reject}
        <span className="muted small">{undecided > 0 ? t.undecided(undecided) : approval.approveHint}</span>
        {asking && (
          <FormDialog
            title={t.askChanges}
            submit={t.send}
            storeAs={`drafts/${draft.id}/changes`}
            onSubmit={async (form) => {
              await send({ action: "changes", hash, text: form.get("text") });
              setAsked(String(form.get("text")));
            }}
            onClose={() => setAsking(false)}
          >
            <Field label={t.description}>
              <StoredInput name="text" rows={4} maxLength={8000} required defaultValue={hasFailed ? asked : ""} />
            </Field>
          </FormDialog>
        )}
      </div>
    </>
  );
}
