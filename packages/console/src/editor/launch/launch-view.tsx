import { ArrowLeft, ArrowRight, Check as Tick } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { Redirect } from "wouter";
import type { SetUp } from "#protocol";
import { Button, Loaded, Loading, Notice, useStoredState, useTenant, withQuery } from "../../kit/index.ts";
import type { FilePosition } from "../code/yaml-view.tsx";
import { FLOW } from "../draft/sources.ts";
import type { Check } from "../draft/use-check.ts";
import { useDraft } from "../draft/use-draft.ts";
import type { Preview } from "../preview/use-preview.ts";
import { useEditorRoute } from "../use-route.ts";
import { FlowStage } from "./flow-stage.tsx";
import { ProductsStage } from "./products-stage.tsx";
import { PublishStage } from "./publish-stage.tsx";
import { SafetyStage } from "./safety-stage.tsx";
import { SettingsStage } from "./settings-stage.tsx";
import { STAGES, type Stage } from "./stages.ts";
import { useLaunchStrings } from "./strings.ts";
import { TrialStage } from "./trial-stage.tsx";
import { useProgress } from "./use-progress.ts";
import { useSetUp } from "./use-set-up.ts";

interface Props {
  isLive: boolean;
  check: Check;
  preview: Preview;
  onFile(place: FilePosition): void;
  onPublish(): void;
}

/** The guided way from nothing to a live chat. The open step is in the address, and no step is locked. */
export function LaunchView(props: Props) {
  return (
    <div className="stack editor-narrow launch">
      <Loaded query={useSetUp()}>{(setUp) => <Guide {...props} setUp={setUp} />}</Loaded>
    </div>
  );
}

function Guide({ setUp, isLive, check, preview, onFile, onPublish }: Props & { setUp: SetUp }) {
  const t = useLaunchStrings();
  const { home } = useTenant();
  const { sources } = useDraft();
  const [{ stage }, go] = useEditorRoute();
  const done = useProgress(setUp, isLive);
  const hasFlow = sources[FLOW] !== undefined;
  const [leftOn, setLeftOn] = useStoredState<Stage | "">("launch/stage", "");
  const remember = useEffectEvent(setLeftOn);
  const heading = useRef<HTMLHeadingElement>(null);
  const shown = useRef(stage);
  // Next stays where it is, so nothing else tells a screen reader that the step has changed.
  useEffect(() => {
    if (shown.current && shown.current !== stage) heading.current?.focus();
    shown.current = stage;
    if (stage) remember(stage);
  }, [stage]);

  if (!stage) {
    if (!isLive && hasFlow && !check.result && !check.error) return <Loading />;
    // Whoever has a flow has brought their products, or chosen to do so later.
    const toDo = STAGES.find((each) => !done[each] && !(each === "products" && hasFlow));
    return (
      <Redirect
        replace
        to={withQuery(`${home}/editor`, { view: "launch", stage: isLive ? "publish" : leftOn || toDo })}
      />
    );
  }
  const at = STAGES.indexOf(stage);
  const [back, next] = [STAGES[at - 1], STAGES[at + 1]];
  const open = (to: Stage) => go({ view: "launch", stage: to });
  const lacksFlow = !hasFlow && ["safety", "trial", "publish"].includes(stage);

  return (
    <>
      <nav aria-label={t.steps}>
        <ol className="plain-list launch-steps">
          {STAGES.map((each, index) => (
            <li key={each}>
              <button
                type="button"
                data-stage={each}
                data-done={done[each]}
                aria-current={each === stage ? "step" : undefined}
                onClick={() => open(each)}
              >
                <span className="launch-number">
                  {done[each] ? <Tick role="img" aria-label={t.done} /> : index + 1}
                </span>
                {t.stages[each].name}
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <section className="stack" data-open-stage={stage}>
        <header className="stack tight">
          <h2 ref={heading} tabIndex={-1}>
            <span className="muted small">{t.position(at + 1, STAGES.length)}</span> {t.stages[stage].title}
          </h2>
          <p className="muted">{t.stages[stage].lead}</p>
        </header>
        {lacksFlow && (
          <Notice className="row spread">
            {t.needsFlow}
            <Button onClick={() => open("flow")}>{t.toFlow}</Button>
          </Notice>
        )}
        {stage === "products" && <ProductsStage />}
        {stage === "flow" && <FlowStage />}
        {stage === "safety" && hasFlow && <SafetyStage setUp={setUp} isLive={isLive} check={check} onFile={onFile} />}
        {stage === "trial" && hasFlow && <TrialStage setUp={setUp} preview={preview} />}
        {stage === "settings" && <SettingsStage setUp={setUp} isLive={isLive} />}
        {stage === "publish" && hasFlow && <PublishStage setUp={setUp} isLive={isLive} onPublish={onPublish} />}
      </section>
      <div className="row launch-foot">
        {back && (
          <Button icon={ArrowLeft} data-action="back" onClick={() => open(back)}>
            {t.back}
          </Button>
        )}
        {next && (
          <Button variant={done[stage] ? "primary" : undefined} data-action="next" onClick={() => open(next)}>
            {stage === "products" && !done.products ? t.later : t.next(t.stages[next].name)}
            <ArrowRight />
          </Button>
        )}
      </div>
    </>
  );
}
