import { CloudCheck, CloudOff, CloudUpload, GitMerge } from "lucide-react";
import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { Button, Dialog, Notice, toast, useErrorText, useEventListener } from "../../kit/index.ts";
import { Conflicts } from "../release/conflicts.tsx";
import { useEditorStrings } from "../strings.ts";
import { mergeBaseOf } from "./draft-store.ts";
import { useDraftStrings } from "./strings.ts";
import { useDraft } from "./use-draft.ts";
import { isSameCopy } from "./working-copy.ts";

const POLL_MS = 20_000;

/** Shows whether the server has the draft, and polls for what other computers save. */
export function SaveStatus() {
  const t = useDraftStrings();
  const { store, changed, ...draft } = useDraft();
  const pending = draft.failure || draft.conflict ? "unsaved" : "saving";
  const state = isSameCopy(draft, draft.synced) ? "saved" : pending;
  const isAtRisk = state !== "saved" && !draft.isStored;

  const poll = useCallback(() => document.hidden || store.sync(), [store]);
  useEventListener(window, "focus", poll);
  useEventListener(window, "online", poll);
  useEffect(() => {
    const timer = setInterval(poll, POLL_MS);
    poll();
    return () => clearInterval(timer);
  }, [poll]);
  useEventListener(window, "beforeunload", (event) => isAtRisk && event.preventDefault());
  const tellOfErasure = useEffectEvent(() => toast(t.wordsErased, "warn"));
  useEffect(() => {
    if (draft.erasedTimes) tellOfErasure();
  }, [draft.erasedTimes]);

  const Icon = { saved: CloudCheck, saving: CloudUpload, unsaved: CloudOff }[state];
  return (
    <span className="row muted small" data-draft={state}>
      <Icon />
      {state === "saved" && changed.length === 0 && draft.base.version !== null ? t.sameAsLive : t.saving[state]}
    </span>
  );
}

export function SaveFailure() {
  const t = useDraftStrings();
  const editor = useEditorStrings();
  const errorText = useErrorText();
  const { store, ...draft } = useDraft();
  const [merging, setMerging] = useState(false);
  const { conflict, failure, isStored } = draft;
  if (!conflict) {
    if (!failure || isSameCopy(draft, draft.synced)) return null;
    return (
      <Notice tone={isStored ? "warn" : "danger"} role="alert" data-part="unsaved">
        {errorText(failure)} {isStored ? t.keptHere : t.notKept}
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="warn" role="alert" className="row spread" data-part="clash">
        {t.conflict}
        <Button icon={GitMerge} data-action="settle" onClick={() => setMerging(true)}>
          {editor.seeAndMerge}
        </Button>
      </Notice>
      {merging && (
        <Dialog wide title={t.conflictTitle} onClose={() => setMerging(false)}>
          <Conflicts
            base={mergeBaseOf(draft)}
            mine={draft.sources}
            theirs={conflict.sources}
            other={t.keepOther}
            onMerged={(sources) => {
              setMerging(false);
              store.acceptMerge(conflict, sources);
            }}
            onClose={() => setMerging(false)}
          />
        </Dialog>
      )}
    </>
  );
}
