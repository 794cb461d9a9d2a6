import { CircleCheck, CircleX, Play, TriangleAlert } from "lucide-react";
import type { DraftFinding } from "#protocol";
import { Button, inWords, useLanguage } from "../../kit/index.ts";
import { useStrings } from "../strings.ts";

interface Props {
  findings: readonly DraftFinding[];
  onOpen?(finding: DraftFinding): void;
  onPlay?(finding: DraftFinding): void;
}

export function FindingsList({ findings, onOpen, onPlay }: Props) {
  const [t, language] = [useStrings(), useLanguage()];
  return (
    <ul className="plain-list editor-findings" aria-label={t.findings}>
      {findings.length === 0 && (
        <li data-tone="good">
          <CircleCheck aria-hidden /> <span className="muted">{t.noFindings}</span>
        </li>
      )}
      {findings.map((finding) => {
        const { file, line, column, severity, rule, message, counterexample } = finding;
        const Icon = severity === "error" ? CircleX : TriangleAlert;
        return (
          <li
            key={`${file}:${line}:${column}:${message}`}
            data-rule={rule}
            data-tone={severity === "error" ? "danger" : "warn"}
          >
            <Icon role="img" aria-label={t[severity]} />
            <button type="button" className="editor-finding" onClick={() => onOpen?.(finding)}>
              <code className="muted">{`${file}:${line}`}</code> {inWords(finding, language)}
            </button>
            {counterexample && onPlay && (
              <Button icon={Play} data-action="play" onClick={() => onPlay(finding)}>
                {t.play}
              </Button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
