import { GitMerge, Rocket } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { computedOf } from "#edit";
import type { ToldBreach, VersionList } from "#protocol";
import { Badge, Button, ErrorNotice, FormDialog, Notice, Page, toneOf, useTenant } from "../kit/index.ts";
import type { FilePosition } from "./code/yaml-view.tsx";
import { SaveFailure, SaveStatus } from "./draft/save-status.tsx";
import { changesFrom, FLOW } from "./draft/sources.ts";
import { UndoButtons } from "./draft/undo-buttons.tsx";
import { useCheck } from "./draft/use-check.ts";
import { useDraft } from "./draft/use-draft.ts";
import { useLive } from "./draft/use-live.ts";
import { useEditing } from "./editing/editing.ts";
import { type EditorFinding, FindingsContext, routeOf, useEditorFindings } from "./editing/findings.ts";
import { usePreview } from "./preview/use-preview.ts";
import { ChangeSummary } from "./release/change-summary.tsx";
import { MergeDialog } from "./release/merge-dialog.tsx";
import { PublishDialog } from "./release/publish-dialog.tsx";
import { TrialActions } from "./release/trial-actions.tsx";
import { useEditorStrings } from "./strings.ts";
import { type Route, useEditorRoute } from "./use-route.ts";
import { Views } from "./views.tsx";

const HELP_PAGES: Record<Route["view"], string> = {
  flow: "questions",
  fields: "questions",
  signs: "tables",
  safety: "safety",
  languages: "languages",
  catalogue: "catalogue",
  products: "products",
  faq: "products",
  learning: "teach",
  history: "publish",
  yaml: "tests",
  launch: "launch",
};

export function Workbench({ versions, refresh }: { versions: VersionList; refresh(): Promise<unknown> }) {
  const t = useEditorStrings();
  const tenant = useTenant();
  const { base, sources, changed, failure, store } = useDraft();
  const [{ view, field = "" }, go] = useEditorRoute();
  const helpPage = computedOf(useEditing().project).has(field) ? "doses" : HELP_PAGES[view];
  const [unfolded, setUnfolded] = useState<readonly string[]>([]);
  const check = useCheck(sources, view === "yaml" ? unfolded.join() : undefined);
  const newer = useLive(versions);
  const preview = usePreview();
  const [inFile, setInFile] = useState<FilePosition>({ file: FLOW });
  if (view !== "yaml" && inFile.line) setInFile({ file: inFile.file });
  const [dialog, setDialog] = useState<"publish" | "merge" | "discard">();
  const close = () => setDialog(undefined);
  const publish = () => setDialog(newer ? "merge" : "publish");
  const { errors = 0, warnings = 0, findings } = check.result ?? {};
  const state = check.of === sources ? toneOf({ danger: errors > 0, warn: warnings > 0 }) : "checking";
  const hasFlow = sources[FLOW] !== undefined;

  function openFile({ file, line, column }: FilePosition) {
    go({ view: "yaml" });
    setInFile({ file, line, column });
  }
  function openPreview() {
    close();
    go({ view: "flow", panel: "preview" });
    return preview;
  }
  const found = {
    findings: useEditorFindings(hasFlow && check.of?.[FLOW] !== undefined ? findings : undefined, check.of),
    fresh: check.of === sources,
    open(finding: EditorFinding) {
      close();
      const place = routeOf(finding);
      if (place) go(place);
      else openFile(finding);
    },
    play: (finding: EditorFinding) => openPreview().play(finding, finding.text),
    playBreach: (breach: ToldBreach) => openPreview().playBreach(breach),
  };

  const actions = (
    <>
      <SaveStatus />
      <span role="status" data-check={state} hidden={!hasFlow}>
        <Badge tone={state === "checking" ? "info" : state}>
          {state === "checking" ? t.checking : t.tally(errors, warnings)}
        </Badge>
      </span>
      <UndoButtons />
      <Button data-action="discard" disabled={changed.length === 0} onClick={() => setDialog("discard")}>
        {t.discard}
      </Button>
      <Button
        variant="primary"
        icon={Rocket}
        data-action="publish"
        disabled={changed.length === 0 || !hasFlow}
        onClick={publish}
      >
        {t.reviewAndPublish}
      </Button>
    </>
  );
  return (
    <FindingsContext value={found}>
      <Page wide title={t.title} help={hasFlow ? helpPage : "launch"} actions={actions}>
        <SaveFailure />
        {!failure && <ErrorNotice error={check.error} />}
        {newer && (
          <Notice tone="warn" role="status" className="row spread">
            {t.behind} {t.origin(newer.from, newer.by)}.
            <Button icon={GitMerge} onClick={() => setDialog("merge")}>
              {t.seeAndMerge}
            </Button>
          </Notice>
        )}
        {versions.trial && (
          <Notice role="status" className="row spread" data-trial={versions.trial.version}>
            <span>
              {t.onTrial(versions.trial.share)} <Link href={`${tenant.home}/analytics`}>{t.seeFigures}</Link>
            </span>
            <TrialActions version={versions.trial.version} onEnded={refresh} />
          </Notice>
        )}
        <Views
          check={check}
          preview={preview}
          versions={versions}
          inFile={inFile}
          onFile={openFile}
          onUnfold={(files) => setUnfolded([...new Set([...unfolded, ...files])])}
          onPublish={publish}
          refresh={refresh}
        />
        {dialog === "publish" && (
          <PublishDialog
            onStale={() => refresh().then(() => setDialog("merge"))}
            onPublished={refresh}
            onClose={close}
          />
        )}
        {dialog === "merge" && newer && <MergeDialog live={newer} onClose={close} />}
        {dialog === "discard" && (
          <FormDialog
            wide
            danger
            title={t.discardTitle}
            submit={t.discard}
            onSubmit={async () => store.change(changesFrom(sources, base.sources))}
            onClose={close}
          >
            <p>{t.discardHint}</p>
            <ChangeSummary before={base.sources} after={sources} />
          </FormDialog>
        )}
      </Page>
    </FindingsContext>
  );
}
