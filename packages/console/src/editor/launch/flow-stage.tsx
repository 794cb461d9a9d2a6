import { Workflow } from "lucide-react";
import { useReducer } from "react";
import { getIn, MAIN, nodesOf, shownIn } from "#edit";
import { Button, Panel, useLanguage } from "../../kit/index.ts";
import { useDraft } from "../draft/use-draft.ts";
import { useEditing } from "../editing/editing.ts";
import { Disclosure } from "../forms/disclosure.tsx";
import { useEditorRoute } from "../use-route.ts";
import { isMatchedHere, MatchProducts } from "./match-products.tsx";
import { StageFindings } from "./stage-findings.tsx";
import { Starters, useIsDescribing } from "./starters.tsx";
import { useLaunchStrings } from "./strings.ts";
import { stageOf } from "./use-progress.ts";

export function FlowStage() {
  const t = useLaunchStrings();
  const language = useLanguage();
  const hasFlow = MAIN in useDraft().sources;
  const { project } = useEditing();
  const [, go] = useEditorRoute();
  const [isDescribing] = useIsDescribing();
  const [timesBegun, countBeginning] = useReducer((times: number) => times + 1, 0);
  const starters = <Starters onBegun={countBeginning} />;
  if (!hasFlow) return starters;
  return (
    <>
      <Panel data-part="flow">
        <div className="row spread">
          <div>
            <strong>{shownIn(getIn(project, [MAIN, "name"]), language)}</strong>
            <p className="muted small">{t.stepCount(nodesOf(project).size)}</p>
          </div>
          <Button icon={Workflow} data-action="edit-flow" onClick={() => go({ view: "flow" })}>
            {t.editFlow}
          </Button>
        </div>
      </Panel>
      <MatchProducts />
      <StageFindings only={(finding) => stageOf(finding) === "flow" && !isMatchedHere(finding)} />
      {/* It closes once there is another flow. */}
      <Disclosure key={timesBegun} name="begin" open={isDescribing} summary={t.beginAgain}>
        {starters}
      </Disclosure>
    </>
  );
}
