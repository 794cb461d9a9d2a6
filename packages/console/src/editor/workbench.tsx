import { GitMerge, Rocket } from "lucide-react";
import { Activity, useState } from "react";
import { Link, useSearchParams } from "wouter";
import type { VersionList } from "#protocol";
import { Badge, Button, FormDialog, Notice, Page, ProblemNotice, Tabs, useTenant } from "../kit/index.ts";
import { CatalogueView } from "./catalogue/catalogue-view.tsx";
import { FLOW } from "./draft/sources.ts";
import { useCheck } from "./draft/use-check.ts";
import { useDraft } from "./draft/use-draft.ts";
import { useLive } from "./draft/use-live.ts";
import { FlowView, type Place } from "./flow-view.tsx";
import { LearningView } from "./learning/learning-view.tsx";
import { Diff } from "./release/diff.tsx";
import { HistoryView } from "./release/history-view.tsx";
import { MergeDialog } from "./release/merge-dialog.tsx";
import { PublishDialog } from "./release/publish-dialog.tsx";
import { TrialActions } from "./release/trial-actions.tsx";
import { useStrings } from "./strings.ts";
import { TableView } from "./tables/table-view.tsx";

const VIEWS = ["flow", "catalogue", "products", "faq", "learning", "history"] as const;

export function Workbench({ versions, refresh }: { versions: VersionList; refresh(): Promise<unknown> }) {
  const t = useStrings();
  const tenant = useTenant();
  const { base, sources, changed, kept, store } = useDraft();
  const [unfolded, setUnfolded] = useState<readonly string[]>([]);
  const check = useCheck(sources, unfolded.join());
  const newer = useLive(versions);
  const [query, setQuery] = useSearchParams();
  const [place, setPlace] = useState<Place>({ file: FLOW });
  const [dialog, setDialog] = useState<"publish" | "merge" | "discard">();
  const view = VIEWS.find((id) => id === query.get("view")) ?? "flow";
  const show = (id: string) => setQuery({ view: id }, { replace: true });
  const close = () => setDialog(undefined);
  const { errors = 0, warnings = 0, findings = [] } = check.result ?? {};
  const state = check.of !== sources ? "checking" : errors > 0 ? "danger" : warnings > 0 ? "warn" : "good";

  function open(next: Place) {
    close();
    show("flow");
    setPlace({ ...next });
  }

  const actions = (
    <>
      <span className="muted small">{changed.length > 0 ? t.draftOf(changed.length) : t.sameAsLive}</span>
      <span role="status" data-check={state}>
        <Badge tone={state === "checking" ? "info" : state}>
          {state === "checking" ? t.checking : t.tally(errors, warnings)}
        </Badge>
      </span>
      <Button data-action="discard" disabled={changed.length === 0} onClick={() => setDialog("discard")}>
        {t.discard}
      </Button>
      <Button
        variant="primary"
        icon={Rocket}
        data-action="publish"
        disabled={changed.length === 0}
        onClick={() => setDialog(newer ? "merge" : "publish")}
      >
        {t.reviewAndPublish}
      </Button>
    </>
  );
  return (
    <Page wide title={t.title} actions={actions}>
      {!kept && (
        <Notice tone="danger" role="alert">
          {t.notKept}
        </Notice>
      )}
      <ProblemNotice error={check.error} />
      {newer && (
        <Notice tone="warn" role="status" className="notice row spread">
          {t.behind} {t.origin(newer.from, newer.by)}.
          <Button icon={GitMerge} onClick={() => setDialog("merge")}>
            {t.seeAndMerge}
          </Button>
        </Notice>
      )}
      {versions.trial && (
        <Notice role="status" className="notice row spread" data-trial={versions.trial.version}>
          <span>
            {t.onTrial(versions.trial.share)} <Link href={`${tenant.home}/analytics`}>{t.seeFigures}</Link>
          </span>
          <TrialActions version={versions.trial.version} onEnded={refresh} />
        </Notice>
      )}
      <Tabs
        label={t.title}
        tabs={VIEWS.map((id) => ({ id, label: t[id] }))}
        value={view}
        onChange={(id) => {
          setPlace({ file: place.file });
          show(id);
        }}
      >
        <Activity mode={view === "flow" ? "visible" : "hidden"}>
          <FlowView
            check={check}
            place={place}
            onOpen={open}
            onUnfold={(files) => setUnfolded([...new Set([...unfolded, ...files])])}
          />
        </Activity>
        {(view === "products" || view === "faq") && (
          <TableView
            key={view}
            kind={view}
            languages={check.runnable?.languages ?? tenant.languages}
            findings={findings}
            onOpen={open}
          />
        )}
        {view === "catalogue" && <CatalogueView />}
        {view === "learning" && <LearningView />}
        {view === "history" && <HistoryView versions={versions} onMoved={refresh} />}
      </Tabs>
      {dialog === "publish" && (
        <PublishDialog
          onOpen={open}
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
          onSubmit={async () => store.rebase(base)}
          onClose={close}
        >
          <p>{t.discardHint}</p>
          <Diff before={base.sources} after={sources} />
        </FormDialog>
      )}
    </Page>
  );
}
