import { CircleX, Play, TriangleAlert, Wrench } from "lucide-react";
import { Button } from "../../kit/index.ts";
import { useStrings as useEditorStrings } from "../strings.ts";
import { useEditing } from "./editing.tsx";
import { type Problem, useProblems } from "./problems.ts";
import { useStrings } from "./strings.ts";

const MOST = 50;

interface Props {
  problems: readonly Problem[];
  /** They stand beside what they are about, so they lead nowhere. */
  here?: boolean;
}

export function ProblemList({ problems, here }: Props) {
  const [t, editor] = [useStrings(), useEditorStrings()];
  const { edit } = useEditing();
  const { fresh, open, play } = useProblems();
  if (problems.length === 0) return null;
  return (
    <ul className="plain-list editor-findings" aria-label={editor.findings}>
      {problems.slice(0, MOST).map((problem) => {
        const { finding, text, fix } = problem;
        const Icon = finding.severity === "error" ? CircleX : TriangleAlert;
        return (
          <li
            key={`${finding.file}:${finding.line}:${finding.column}:${finding.message}`}
            data-rule={finding.rule}
            data-tone={finding.severity === "error" ? "danger" : "warn"}
          >
            <Icon role="img" aria-label={editor[finding.severity]} />
            {!here ? (
              <button type="button" className="editor-finding" onClick={() => open(problem)}>
                {text}
              </button>
            ) : (
              <span>{text}</span>
            )}
            {finding.counterexample && (
              <Button variant="quiet" icon={Play} data-action="play" onClick={() => play(problem)}>
                {editor.play}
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
      {problems.length > MOST && <li className="muted">{t.more(problems.length - MOST)}</li>}
    </ul>
  );
}
