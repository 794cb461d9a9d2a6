import { Link, useLocation, useRoute } from "wouter";
import type { ModelDraftList } from "#protocol";
import { Loaded, Page, Panel, Table, Time, useApi, useTenant } from "../kit/index.ts";
import { ModelDraftPage } from "./model-draft-page.tsx";
import { StartForm } from "./start-form.tsx";
import { ModelDraftBadge } from "./status-badge.tsx";
import { useModelDraftStrings } from "./strings.ts";

export function ModelDraftsPage() {
  const [, params] = useRoute("/:tenant/drafts/:id");
  return params ? <ModelDraftPage key={params.id} id={params.id} /> : <Overview />;
}

function Overview() {
  const t = useModelDraftStrings();
  const { base, home } = useTenant();
  const [, navigate] = useLocation();
  const list = useApi<ModelDraftList>(`${base}/drafts`, { refreshInterval: 15_000 });
  return (
    <Page title={t.title} help="describe" lead={t.lead}>
      <Loaded query={list}>
        {({ model, items }) => (
          <>
            <Panel>
              <StartForm model={model} onStarted={(id) => navigate(`${home}/drafts/${id}`)} />
            </Panel>
            {items.length > 0 && (
              <Panel flush title={t.earlier}>
                <Table label={t.earlier} head={t.columns}>
                  {items.map((draft) => (
                    <tr key={draft.id}>
                      <td className="drafts-words">
                        <Link href={`${home}/drafts/${draft.id}`}>{draft.description.slice(0, 160)}</Link>
                      </td>
                      <td>
                        <ModelDraftBadge draft={draft} />
                      </td>
                      <td>
                        <Time at={draft.updated_at} />
                      </td>
                    </tr>
                  ))}
                </Table>
              </Panel>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
