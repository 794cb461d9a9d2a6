import { Redirect, useSearch } from "wouter";
import { useRequest } from "../kit/index.ts";
import "./styles/panes.css";
import "./styles/preview.css";
import "./styles/tables.css";
import "./styles/signs.css";
import "./styles/release.css";
import "./styles/learning.css";
import "./styles/forms.css";
import "./styles/side-panel.css";
import "./styles/steps.css";
import "./styles/launch.css";
import "./styles/canvas.css";
import "./styles/cards.css";
import type { VersionList } from "#protocol";
import { Failure, Loading, Page, useApi, useTenant } from "../kit/index.ts";
import { DraftStore } from "./draft/draft-store.ts";
import { DraftContext } from "./draft/use-draft.ts";
import { Editing } from "./editing/editing-provider.tsx";
import { useEditorStrings } from "./strings.ts";
import { Workbench } from "./workbench.tsx";

/** A draft outlives the page, so an edit that is still on its way when the page is left is kept. */
const stores = new Map<string, DraftStore>();

export function EditorPage() {
  const t = useEditorStrings();
  const { tenant, base, home, me } = useTenant();
  const versions = useApi<VersionList>(`${base}/versions`, { refreshInterval: 20_000 });
  const key = `senda/draft/${tenant}/${me}`;
  const { error } = useRequest(async () => {
    if (stores.has(key)) return;
    const opened = await DraftStore.open(key, base);
    if (!stores.has(key)) stores.set(key, opened);
  }, [key, base]);

  const namesNoView = useSearch() === "";
  if (namesNoView && versions.data?.live === null) return <Redirect replace to={`${home}/editor?view=launch`} />;

  const store = stores.get(key);
  if (store && versions.data) {
    return (
      <DraftContext key={key} value={store}>
        <Editing>
          <Workbench versions={versions.data} refresh={() => versions.mutate()} />
        </Editing>
      </DraftContext>
    );
  }
  const failure = error ?? versions.error;
  return (
    <Page wide title={t.title}>
      {failure ? <Failure error={failure} onRetry={() => location.reload()} /> : <Loading />}
    </Page>
  );
}
