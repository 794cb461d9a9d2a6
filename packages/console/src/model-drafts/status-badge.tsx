import type { ModelDraftSummary } from "#protocol";
import { Badge, type Tone } from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";

const SETTLED_TONES: Partial<Record<ModelDraftSummary["status"], Tone | undefined>> = {
  waiting: "warn",
  written: "good",
  rejected: undefined,
  failed: "danger",
};

export const isStalled = ({ status, running }: ModelDraftSummary) => !running && !(status in SETTLED_TONES);

export function ModelDraftBadge({ draft }: { draft: ModelDraftSummary }) {
  const t = useModelDraftStrings();
  if (isStalled(draft)) return <Badge tone="danger">{t.stalled}</Badge>;
  return (
    <Badge tone={draft.running ? "info" : SETTLED_TONES[draft.status]}>
      {{ ...t.statuses, ...(draft.editor && t.forEditor.statuses) }[draft.status]}
    </Badge>
  );
}
