import { Link } from "wouter";
import type { Mend } from "#protocol";
import { Panel, useTenant } from "../kit/index.ts";
import { useUnanswered } from "../unanswered/use-unanswered.ts";
import { useMonthStrings } from "./month-strings.ts";
import { useFormats } from "./use-formats.ts";

/** Each leads to the page where it is mended, for an account that may open that page. */
export function ToMend({ mends }: { mends: readonly Mend[] }) {
  const t = useMonthStrings();
  const { home, may } = useTenant();
  const { count } = useFormats();
  const questions = useUnanswered().data?.groups.length ?? 0;
  const unanswered = { kind: "unanswered", name: t.anyPeriod, count: questions, page: "editor?view=learning" } as const;
  const items = [...mends, ...(questions > 0 ? [unanswered] : [])];
  return (
    <Panel title={t.toMend} data-overview="mend">
      {items.length === 0 ? (
        <p className="muted">{t.nothingToMend}</p>
      ) : (
        <ul className="plain-list stack tight">
          {items.map(({ kind, name, count: times, page }) => (
            <li key={kind} className="analytics-line" data-mend={kind}>
              <span>
                {may("editor") || !page.startsWith("editor") ? (
                  <Link href={`${home}/${page}`}>{t.mends[kind]}</Link>
                ) : (
                  t.mends[kind]
                )}
                {name && <span className="small muted">{name}</span>}
              </span>
              <strong>{count(times)}</strong>
            </li>
          ))}
        </ul>
      )}
    </Panel>
  );
}
