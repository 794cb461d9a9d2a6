import "./model-drafts.css";
import type { ComponentProps } from "react";
import type { ModelDraftView } from "#protocol";
import { Notice, useApi, useTenant } from "../kit/index.ts";
import { Decisions } from "./decisions.tsx";
import { Remarks } from "./remarks.tsx";
import { ModelDraftBadge } from "./status-badge.tsx";
import { useModelDraftStrings } from "./strings.ts";

/** Each answer holds the catalogue, so a draft beside a large one is asked for less often. */
const pauseFor = ({ before }: ModelDraftView) =>
  Math.min(15_000, 1_500 + Object.values(before).reduce((sum, { length }) => sum + length, 0) / 1_000);

/** A model draft, followed while the server is at work on it. */
export function useModelDraft(id: string) {
  const path = `${useTenant().base}/drafts/${encodeURIComponent(id)}`;
  // A new function each render: SWR reads the interval again only when this option changes.
  const refreshInterval = (draft?: ModelDraftView) => (draft?.running ? pauseFor(draft) : 0);
  return { path, query: useApi<ModelDraftView>(path, { refreshInterval }) };
}

export function DraftReview(props: ComponentProps<typeof Decisions>) {
  const t = useModelDraftStrings();
  const { draft } = props;
  const { running, status, teaching } = draft;
  return (
    <div className="stack" data-draft={running ? "running" : status}>
      <div className="row" role="status">
        <ModelDraftBadge draft={draft} />
        {running && <span className="spinner" />}
        {running && teaching && <span data-part="teaching">{t.teaching(teaching.done, teaching.total)}</span>}
        {running && <span className="muted">{t.working}</span>}
      </div>
      <p className="drafts-words">{[draft.description, ...draft.changes].join("\n+ ")}</p>
      {!running && <ResultNotice draft={draft} />}
      {status === "written" && <Remarks remarks={draft.left_out} />}
      {!running && <Decisions {...props} />}
    </div>
  );
}

function ResultNotice({ draft }: { draft: ModelDraftView }) {
  const t = useModelDraftStrings();
  const { status, notice, findings, tests, approved_by, editor } = draft;
  if (status === "written")
    return <Notice tone="good">{editor ? t.forEditor.written : t.written(tests, approved_by ?? "")}</Notice>;
  if (!notice) return null;
  const { code, detail } = notice;
  const canBeUsed = code === "gave_up" && editor && status === "waiting";
  return (
    <Notice tone={status === "failed" ? "danger" : "warn"} data-notice={code}>
      <div className="drafts-notice">
        {canBeUsed ? t.forEditor.gaveUp : t.notices[code]}
        {code === "declined" ? (
          <p className="drafts-words">{detail}</p>
        ) : (
          <details open={!editor}>
            <summary>{t.details}</summary>
            <pre className="drafts-text">{["repaired", "gave_up"].includes(code) ? findings.join("\n\n") : detail}</pre>
          </details>
        )}
      </div>
    </Notice>
  );
}
