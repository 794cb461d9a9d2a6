import "./overview.css";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Analytics, Summary } from "#protocol";
import { monthInWords } from "#text";
import { useStandingWords } from "../inbox/standing-words.ts";
import { useReasonLabel } from "../inbox/strings.ts";
import { Panel, useLanguage, useTenant, withQuery } from "../kit/index.ts";
import { useMonthStrings } from "./month-strings.ts";
import { usePeriod } from "./period.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { ToMend } from "./to-mend.tsx";
import { useFormats } from "./use-formats.ts";
import { useListLink } from "./use-list-link.ts";

const REASONS_SHOWN = 3;

/** The first screen: what was sold, what staff were called for, and what to mend. */
export function Overview({ data }: { data: Analytics }) {
  const t = useMonthStrings();
  const { home, may } = useTenant();
  const { count, money } = useFormats();
  const reasonLabel = useReasonLabel();
  const period = usePeriod();
  const listOf = useListLink(data);
  const labels = { ...t, ...useStandingWords().many, sessions: useAnalyticsStrings().sessions };
  function counted(name: Exclude<keyof Summary, "revenue">, filter?: Record<string, string>) {
    const href = filter && listOf(filter);
    const label = href ? <Link href={href}>{labels[name]}</Link> : labels[name];
    return <Measure data={data} name={name} label={label} of={(figures) => count(figures[name])} />;
  }
  const revenueOf = ({ revenue }: Summary) => (revenue.length > 0 ? revenue.map(money).join(" · ") : "–");
  const links = (
    <>
      {may("ops") && <Link href={`${home}/inbox`}>{t.inbox}</Link>}
      {may("owner") && <Link href={withQuery(`${home}/leads`, period)}>{t.leads}</Link>}
    </>
  );
  return (
    <div className="analytics-overview">
      <Panel title={t.sales} data-overview="sales">
        <dl className="analytics-measures">
          <Measure data={data} name="revenue" label={t.revenue} of={revenueOf} />
          {counted("bought")}
          {counted("clicked")}
          {counted("recommended")}
          {counted("sessions", {})}
        </dl>
        {data.summary.bought === 0 && <p className="small muted">{t.noOrders}</p>}
      </Panel>
      <Panel title={t.handoffs} actions={links} data-overview="handoffs">
        <dl className="analytics-measures">
          {counted("handed_off", { resolution: "handed_off" })}
          {counted("helped", { helped: "true" })}
        </dl>
        <ul className="plain-list stack tight small muted">
          {data.handoffs.slice(0, REASONS_SHOWN).map(({ reason, sessions }) => (
            <li key={reason} className="analytics-line">
              <span>{reasonLabel(reason)}</span>
              {count(sessions)}
            </li>
          ))}
        </ul>
      </Panel>
      <ToMend mends={data.to_mend} />
    </div>
  );
}

interface MeasureProps {
  data: Analytics;
  name: keyof Summary;
  label: ReactNode;
  of(figures: Summary): ReactNode;
}

/** One figure, with that of the month before beside it. */
function Measure({ data: { summary, previous }, name, label, of }: MeasureProps) {
  const language = useLanguage();
  return (
    <div data-measure={name}>
      <dt>{label}</dt>
      <dd>
        <strong>{of(summary)}</strong>
        {previous && (
          <span className="small muted" data-previous>
            {monthInWords(Number(previous.month.slice(-2)), language)}: {of(previous)}
          </span>
        )}
      </dd>
    </div>
  );
}
