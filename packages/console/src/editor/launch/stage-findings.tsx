import { Panel } from "../../kit/index.ts";
import { FindingList } from "../editing/finding-list.tsx";
import { type EditorFinding, useFindings } from "../editing/findings.ts";
import { useLaunchStrings } from "./strings.ts";

/** The errors that keep the draft from being published, or those of them that `only` picks. */
export function StageFindings({ only = () => true }: { only?(finding: EditorFinding): boolean }) {
  const t = useLaunchStrings();
  const errors = useFindings().findings.filter((finding) => finding.severity === "error" && only(finding));
  if (errors.length === 0) return null;
  return (
    <Panel flush title={t.toMend} data-part="to-mend">
      <FindingList findings={errors} />
    </Panel>
  );
}
