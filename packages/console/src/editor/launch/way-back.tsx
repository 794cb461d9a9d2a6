import { ArrowRight } from "lucide-react";
import { Button, Notice } from "../../kit/index.ts";
import { useEditorRoute } from "../use-route.ts";
import { useLaunchStrings } from "./strings.ts";

/** For whoever has left the guided way for another view, before anything is live. */
export function WayBack() {
  const t = useLaunchStrings();
  const [, go] = useEditorRoute();
  return (
    <Notice className="row spread launch-way-back">
      {t.notLive}
      <Button data-action="resume-launch" onClick={() => go({ view: "launch" })}>
        {t.resume}
        <ArrowRight />
      </Button>
    </Notice>
  );
}
