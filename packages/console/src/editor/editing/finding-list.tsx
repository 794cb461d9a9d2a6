import { CircleX, Play, TriangleAlert, Wrench } from "lucide-react";
import { Button } from "../../kit/index.ts";
import { useStepStrings } from "../steps/strings.ts";
import { useEditorStrings } from "../strings.ts";
import { useEditorRoute } from "../use-route.ts";
import { useEditing } from "./editing.ts";
import { type EditorFinding, routeOf, useFindings } from "./findings.ts";
import { useEditingStrings } from "./strings.ts";

const MAX = 50;
const isError = ({ severity }: EditorFinding) => severity === "error";

interface Props {
  findings: readonly EditorFinding[];
  /** The list is shown beside what it is about, so its items are not links. */
  here?: boolean;
}

export function FindingList({ findings, here }: Props) {
  const t = useEditingStrings();
  const editor = useEditorStrings();
  const steps = useStepStrings();
  const { edit, words } = useEditing();
  const { fresh, open, play } = useFindings();
  const [{ field: openField, view: openView }] = useEditorRoute();
  if (findings.length === 0) return null;
  const worstFirst = findings.toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
  function ownerOf(finding: EditorFinding): string {
    const { view = "yaml", step, field, panel, row, sign } = routeOf(finding) ?? {};
    if (view === "signs" && row !== undefined && sign !== undefined)
      return `${words.row(finding.file, row)} › ${words.field(sign)} › `;
    if (view === "signs" && openView === view) return "";
    const page = panel ? steps.start : editor[view];
    const owner = (step && words.step(step)) || (field && words.field(field)) || page;
    return finding.text.includes(owner.slice(0, 80)) ? "" : `${owner.slice(0, 60)} › `;
  }
  return (
    <ul className="plain-list editor-findings" aria-label={editor.findings}>
      {worstFirst.slice(0, MAX).map((finding) => {
        const { text, fix } = finding;
        const Icon = isError(finding) ? CircleX : TriangleAlert;
        return (
          <li
            key={`${finding.file}:${finding.line}:${finding.column}:${finding.message}`}
            data-rule={finding.rule}
            data-tone={isError(finding) ? "danger" : "warn"}
          >
            <Icon role="img" aria-label={editor[finding.severity]} />
            {!here ? (
              <button type="button" className="editor-finding" onClick={() => open(finding)}>
                <span className="muted">{ownerOf(finding)}</span>
                {text}
              </button>
            ) : (
              <span>{text}</span>
            )}
            {finding.counterexample && (
              <Button variant="quiet" icon={Play} data-action="play" onClick={() => play(finding)}>
                {editor.play}
              </Button>
            )}
            {finding.code === "formula/no-bounds" && finding.params.field !== openField && (
              <Button icon={Wrench} data-action="to-bounds" onClick={() => open(finding)}>
                {t.toBounds}
              </Button>
            )}
            {fix && (
              <Button icon={Wrench} data-fix={fix.kind} busy={!fresh} onClick={() => edit(fix.apply)}>
                {t.fixes[fix.kind]}
              </Button>
            )}
          </li>
        );
      })}
      {findings.length > MAX && <li className="muted">{t.more(findings.length - MAX)}</li>}
    </ul>
  );
}
