import { useEffect, useEffectEvent } from "react";
import type { ModelDraftList } from "#protocol";
import { useDraft } from "../editor/draft/use-draft.ts";
import { Button, Loaded, Notice, useApi, useForgetForm, useStoredState, useTenant } from "../kit/index.ts";
import { DraftReview, useModelDraft } from "./draft-review.tsx";
import { ModelDraftViews } from "./model-draft-views.tsx";
import { StartForm } from "./start-form.tsx";
import { useModelDraftStrings } from "./strings.ts";

/** From a description to a flow in the editor's draft, which must be open around it. `onTaken` is called once it is there. */
export function DescribeShop({ onTaken }: { onTaken(): void }) {
  const t = useModelDraftStrings();
  const list = useApi<ModelDraftList>(`${useTenant().base}/drafts`);
  const save = useSaveDraft();
  const forget = useForgetForm();
  const [followed, follow] = useStoredState("describe-shop/draft", "");

  return (
    <Loaded query={list}>
      {({ model, items }) => {
        // One that was begun on another computer is taken up too.
        const open = items.find(({ editor, status }) => editor && !["written", "rejected", "failed"].includes(status));
        const id = items.find((item) => item.id === followed)?.id ?? open?.id;
        async function end(isTaken: boolean) {
          await list.mutate();
          follow("");
          if (!isTaken) return;
          forget("describe-shop");
          onTaken();
        }
        if (id) return <Progress key={id} id={id} onEnd={end} />;
        if (model.fit === "small") return <Notice data-fit="small">{t.cannotWrite(model.id)}</Notice>;
        async function onStarted(started: string) {
          follow(started);
          await list.mutate();
        }
        return <StartForm forEditor model={model} beforeStart={save} onStarted={onStarted} />;
      }}
    </Loaded>
  );
}

/** The server drafts on its own copy of the editor's draft, which must hold what was just uploaded or typed. */
function useSaveDraft() {
  const { store } = useDraft();
  return async () => {
    await store.sync();
    const { failure } = store.current();
    if (failure) throw failure;
  };
}

function Progress({ id, onEnd }: { id: string; onEnd(isTaken: boolean): unknown }) {
  const t = useModelDraftStrings();
  const { store } = useDraft();
  const save = useSaveDraft();
  const { path, query } = useModelDraft(id);
  const status = query.data?.status;
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    if (status === "written") void store.sync().then(() => end(true));
    if (status === "rejected") end(false);
  }, [status, store]);

  return (
    <Loaded query={query}>
      {(draft) => (
        <div className="stack">
          <DraftReview draft={draft} path={path} refresh={() => query.mutate()} beforeApproval={save} />
          {status === "failed" && (
            <div className="row">
              <Button data-action="describe-again" onClick={() => onEnd(false)}>
                {t.forEditor.again}
              </Button>
            </div>
          )}
          {status === "waiting" && draft.after && (
            <ModelDraftViews mapOnly hash={draft.hash} before={draft.before} after={draft.after} />
          )}
        </div>
      )}
    </Loaded>
  );
}
