import { Activity, useRef, useState } from "react";
import { lineAtPath, nodesOf } from "#edit";
import type { VersionList } from "#protocol";
import { Panel } from "../kit/index.ts";
import { FlowView } from "./canvas/flow-view.tsx";
import { CatalogueView } from "./catalogue/catalogue-view.tsx";
import { type FilePosition, YamlView } from "./code/yaml-view.tsx";
import { FLOW } from "./draft/sources.ts";
import type { Check } from "./draft/use-check.ts";
import { useDraft } from "./draft/use-draft.ts";
import { useEditing } from "./editing/editing.ts";
import { LockedNotice } from "./editing/locked.tsx";
import { FieldsView } from "./fields/fields-view.tsx";
import { LanguagesView } from "./languages/languages-view.tsx";
import { LaunchView } from "./launch/launch-view.tsx";
import { Starters } from "./launch/starters.tsx";
import { WayBack } from "./launch/way-back.tsx";
import { LearningView } from "./learning/learning-view.tsx";
import { UnansweredQuestions } from "./learning/unanswered-questions.tsx";
import type { Preview } from "./preview/use-preview.ts";
import { HistoryView } from "./release/history-view.tsx";
import { SafetyView } from "./safety/safety-view.tsx";
import { SignsView } from "./signs/signs-view.tsx";
import { WayActions } from "./steps/way-actions.tsx";
import { useEditorStrings } from "./strings.ts";
import { TableView } from "./tables/table-view.tsx";
import { TeachPanel } from "./teach/teach-panel.tsx";
import { type Route, useEditorRoute } from "./use-route.ts";
import { ViewTabs } from "./view-tabs.tsx";

const FORMS: readonly Route["view"][] = ["flow", "fields", "signs", "safety", "languages"];

interface Props {
  check: Check;
  preview: Preview;
  versions: VersionList;
  inFile: FilePosition;
  onFile(place: FilePosition): void;
  onUnfold(files: string[]): void;
  onPublish(): void;
  refresh(): unknown;
}

export function Views({ check, preview, versions, inFile, onFile, onUnfold, onPublish, refresh }: Props) {
  const t = useEditorStrings();
  const { sources } = useDraft();
  const { project } = useEditing();
  const [place, go] = useEditorRoute();
  /** The forms have nothing to show until there is a flow, so they offer the ways to begin one. */
  const view = sources[FLOW] === undefined && FORMS.includes(place.view) ? undefined : place.view;
  const atCursor = useRef<string>(undefined);
  const [hadYaml, setHadYaml] = useState(false);
  if (view === "yaml" && !hadYaml) setHadYaml(true);

  /** The canvas and the YAML open at the step that the other was on. */
  function show(next: Route["view"]) {
    if (next === "launch" && view === "launch") return;
    const [file, ...keys] = (next === "yaml" && nodesOf(project).get(place.step ?? "")?.path) || [];
    if (file !== undefined) return onFile({ file: String(file), line: lineAtPath(sources[file] ?? "", keys) });
    go({ view: next, step: view === "yaml" && next === "flow" ? atCursor.current : undefined });
  }

  return (
    <ViewTabs view={place.view} onChange={show}>
      {versions.live === null && view !== "launch" && <WayBack />}
      {!view && (
        <Panel title={t.noFlow} className="editor-narrow">
          <Starters />
        </Panel>
      )}
      <WayActions>
        {view && FORMS.includes(view) && <LockedNotice />}
        {view === "flow" && <FlowView preview={preview} />}
        {view === "fields" && <FieldsView />}
        {view === "safety" && <SafetyView checked={check.of} />}
      </WayActions>
      {view === "signs" && <SignsView />}
      {view === "languages" && <LanguagesView />}
      {view === "catalogue" && <CatalogueView />}
      {(view === "products" || view === "faq") && (
        <TableView key={view} kind={view} findings={check.result?.findings ?? []} onOpen={onFile} />
      )}
      {view === "learning" && (
        <div className="stack">
          {sources[FLOW] !== undefined && <TeachPanel />}
          {sources[FLOW] !== undefined && <UnansweredQuestions />}
          <LearningView />
        </div>
      )}
      {view === "history" && <HistoryView versions={versions} onMoved={refresh} />}
      {view === "launch" && (
        <LaunchView
          isLive={versions.live !== null}
          check={check}
          preview={preview}
          onFile={onFile}
          onPublish={onPublish}
        />
      )}
      {hadYaml && (
        <Activity mode={view === "yaml" ? "visible" : "hidden"}>
          <YamlView
            check={check}
            preview={preview}
            place={inFile}
            onOpen={onFile}
            onUnfold={onUnfold}
            onStep={(id) => {
              atCursor.current = id;
            }}
          />
        </Activity>
      )}
    </ViewTabs>
  );
}
