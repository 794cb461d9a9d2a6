import { Check, FlaskConical, GraduationCap } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Misread, Misses, Value } from "#protocol";
import { Badge, Button, type Option, Select, Time, useTenant } from "../../kit/index.ts";
import { savedMeanings } from "./saved-meaning.ts";
import { useLearningStrings } from "./strings.ts";
import type { useLessons } from "./use-lessons.ts";

interface Props {
  question: Misses["questions"][number];
  message: Misread;
  lessons: ReturnType<typeof useLessons>;
}

const UNCHOSEN = "";
/** The message gives no answer, and the assistant was right to take none. */
const NOTHING = "null";

export function MisreadRow({ question: { field, type, options }, message, lessons: { held, adding } }: Props) {
  const t = useLearningStrings();
  const { home } = useTenant();
  const { text, times, kind, setting, others, session_id } = message;
  const [picked, pick] = useState<string>();
  const [edited, setTyped] = useState<string>();
  const { asExample, asCase } = savedMeanings(held, { field, type }, message);
  const [meant] = [asExample, asCase, message.value ?? undefined].filter((each) => each !== undefined);
  const typed = edited ?? (typeof meant === "number" ? String(meant) : "");
  const isListed = options.some(({ value }) => value === meant);
  const chosen =
    picked ??
    (meant === undefined || (typeof meant === "number" && !isListed && options.length > 0)
      ? UNCHOSEN
      : JSON.stringify(meant));
  const isNumeric = type === "number" && options.length > 0;
  const takesNumber = isNumeric && chosen === UNCHOSEN;
  const number = takesNumber && typed !== "" ? Number(typed) : undefined;
  const value: Value | null | undefined = chosen === UNCHOSEN ? number : JSON.parse(chosen);
  const meanings: Option[] = [
    [UNCHOSEN, isNumeric ? t.aNumber : t.chooseMeaning],
    ...options.map(({ value, label }): Option => [JSON.stringify(value), label]),
    [NOTHING, t.noAnswer],
  ];

  // Another meaning than the saved one has yet to be added.
  const isShown = (saved: Value | null | undefined) =>
    saved !== undefined && JSON.stringify(saved) === JSON.stringify(value);
  const [isExample, isCase] = [isShown(asExample), isShown(asCase)];
  const example = field !== null && value != null && String(value) !== "" ? { field, value, text } : undefined;
  const facts = { ...others, ...(field !== null && value != null && { [field]: value }) };

  return (
    <li className="row spread editor-misread">
      <div className="stack tight">
        <Link href={`${home}/sessions/${session_id}`}>
          <bdi>{text}</bdi>
        </Link>
        <span className="row small muted">
          {times > 1 && <Badge tone="warn">{t.times(times)}</Badge>}
          {t.misread[kind]} · <Time at={message.at} />
        </span>
      </div>
      <div className="row">
        <Select aria-label={t.meaningOf(text)} value={chosen} options={meanings} onPick={pick} />
        {takesNumber && (
          <input
            type="number"
            step="any"
            aria-label={t.aNumber}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
        )}
        <Button
          icon={isExample ? Check : GraduationCap}
          data-action="example"
          data-added={isExample || undefined}
          disabled={!example}
          aria-disabled={adding.busy || undefined}
          onClick={() => adding.run({ example, session_id })}
        >
          {isExample ? t.isExample : t.makeExample}
        </Button>
        <Button
          icon={isCase ? Check : FlaskConical}
          data-action="case"
          data-added={isCase || undefined}
          disabled={value === undefined}
          aria-disabled={adding.busy || undefined}
          onClick={() => adding.run({ case: { text, ...setting, expect: { facts } }, session_id })}
        >
          {isCase ? t.isCase : t.makeCase}
        </Button>
      </div>
    </li>
  );
}
