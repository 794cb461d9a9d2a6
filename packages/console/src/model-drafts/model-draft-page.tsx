import { Link } from "wouter";
import { Loaded, Page, Panel, useTenant } from "../kit/index.ts";
import { DraftReview, useModelDraft } from "./draft-review.tsx";
import { ModelDraftViews } from "./model-draft-views.tsx";
import { useModelDraftStrings } from "./strings.ts";

export function ModelDraftPage({ id }: { id: string }) {
  const t = useModelDraftStrings();
  const { home } = useTenant();
  const { path, query } = useModelDraft(id);
  const back = (
    <Link className="button" href={`${home}/drafts`}>
      {t.all}
    </Link>
  );
  return (
    <Page title={t.draft} help="describe" actions={back}>
      <Loaded query={query}>
        {(draft) => (
          <>
            <Panel>
              <DraftReview draft={draft} path={path} refresh={() => query.mutate()} />
            </Panel>
            {draft.after && <ModelDraftViews hash={draft.hash} before={draft.before} after={draft.after} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
