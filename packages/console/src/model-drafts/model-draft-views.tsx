import "../editor/styles/release.css";
import { useState } from "react";
import useSWRImmutable from "swr/immutable";
import type { Checked, ModelDraftView } from "#protocol";
import { Diff } from "../editor/release/diff.tsx";
import { api, FlowMap, Loaded, Panel, Tabs, useLanguage, useTenant } from "../kit/index.ts";
import { useModelDraftStrings } from "./strings.ts";

const VIEWS = ["changes", "files"] as const;

type Props = Pick<ModelDraftView, "hash" | "before"> & { after: ModelDraftView["before"]; mapOnly?: boolean };

export function ModelDraftViews({ hash, before, after, mapOnly }: Props) {
  const t = useModelDraftStrings();
  const { base } = useTenant();
  const language = useLanguage();
  const [view, setView] = useState<(typeof VIEWS)[number]>("changes");
  const checked = useSWRImmutable([base, hash, language], () =>
    api<Checked>("POST", `${base}/draft/check`, { sources: after, language }),
  );
  const changed = Object.entries(after).filter(([name, text]) => text !== before[name]);
  const map = (
    <Loaded query={checked}>
      {({ runnable }) => (runnable?.map ? <FlowMap svg={runnable.map} /> : <p className="muted">{t.noMap}</p>)}
    </Loaded>
  );

  if (mapOnly) return <div className="drafts-views">{map}</div>;
  return (
    <Tabs label={t.views} tabs={VIEWS.map((id) => ({ id, label: t.tabs[id] }))} value={view} onChange={setView}>
      <div className="stack drafts-views">
        {view === "changes" && map}
        {view === "changes" && <Diff before={before} after={after} />}
        {view === "files" &&
          changed.map(([name, text]) => (
            <Panel key={name} title={name}>
              <pre className="drafts-text">{text}</pre>
            </Panel>
          ))}
      </div>
    </Tabs>
  );
}
