import { useEffect, useEffectEvent } from "react";
import type { SetUp } from "#protocol";
import { Notice } from "../../kit/index.ts";
import { useEditing } from "../editing/editing.ts";
import { useFindings } from "../editing/findings.ts";
import { PreviewChat } from "../preview/preview-chat.tsx";
import type { Preview } from "../preview/use-preview.ts";
import { useEditorRoute } from "../use-route.ts";
import { StageFindings } from "./stage-findings.tsx";
import { useLaunchStrings } from "./strings.ts";
import { useWasTried } from "./use-progress.ts";

export function TrialStage({ setUp, preview }: { setUp: SetUp; preview: Preview }) {
  const t = useLaunchStrings();
  const { languages } = useEditing();
  const [, go] = useEditorRoute();
  const [, setTried] = useWasTried();
  const hasErrors = useFindings().findings.some(({ severity }) => severity === "error");
  const hasAnswered = preview.messages.some(({ role }) => role === "customer");
  const remember = useEffectEvent(() => setTried(true));
  useEffect(() => {
    if (hasAnswered) remember();
  }, [hasAnswered]);
  // The earlier steps may have put another flow under a conversation that was left open.
  const restart = useEffectEvent(() => void (preview.turn && preview.start()));
  useEffect(() => restart(), []);

  if (hasErrors) return <StageFindings />;
  return (
    <>
      {!setUp.model && <Notice>{t.noModel}</Notice>}
      <div className="panel editor-pane launch-trial">
        <PreviewChat preview={preview} languages={languages} onNode={(step) => go({ view: "flow", step })} />
      </div>
    </>
  );
}
