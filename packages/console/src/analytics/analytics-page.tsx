import { Checkbox } from "../kit/index.ts";
import "./analytics.css";
import { ChartColumn } from "lucide-react";
import { useSearchParams } from "wouter";
import type { Analytics } from "#protocol";
import { ChannelFilter } from "../channels/channel-controls.tsx";
import { Empty, Loaded, Notice, Page, Panel, useApi, useLanguage, useTenant, withQuery } from "../kit/index.ts";
import { UnansweredPanel } from "../unanswered/unanswered-panel.tsx";
import { Advice } from "./advice.tsx";
import { Conversations, ModelUse } from "./by-day.tsx";
import { DropOff } from "./drop-off.tsx";
import { Headline } from "./headline.tsx";
import { MissedMessages } from "./missed-messages.tsx";
import { useMonthStrings } from "./month-strings.ts";
import { Overview } from "./overview.tsx";
import { PeriodSelect, usePeriod } from "./period.tsx";
import { Rankings } from "./rankings.tsx";
import { Releases } from "./releases.tsx";
import { ReportActions } from "./report-actions.tsx";
import { Resolution } from "./resolution.tsx";
import { Sales } from "./sales.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { Tables } from "./tables.tsx";
import { TrialPanel } from "./trial-panel.tsx";
import { Understanding } from "./understanding.tsx";
import { useFormats } from "./use-formats.ts";

export function AnalyticsPage() {
  const t = useAnalyticsStrings();
  const words = useMonthStrings();
  const { base, tenant, isOperator } = useTenant();
  const { count, period } = useFormats();
  const [params, setParams] = useSearchParams();
  const chosen = usePeriod();
  const generated = params.get("generated") ?? "";
  const channel = params.get("channel") ?? "";
  const choose = (change: object, next = chosen) => setParams({ ...next, generated, channel, ...change });
  const asked = { ...chosen, generated, channel, language: useLanguage() };
  const path = withQuery(`${base}/analytics`, asked);
  const query = useApi<Analytics>(path, { keepPreviousData: true, refreshInterval: 60_000 });

  const trial = query.data?.trial && <TrialPanel trial={query.data.trial} onEnded={() => query.mutate()} />;
  const controls = (
    <>
      {query.data && query.data.generated + query.data.generated_left_out > 0 && (
        <Checkbox
          name="generated"
          checked={generated ? generated === "true" : query.data.generated > 0}
          onCheck={(on) => choose({ generated: String(on) })}
        >
          {t.withGenerated}
        </Checkbox>
      )}
      <ChannelFilter value={channel} onChange={(picked) => choose({ channel: picked })} />
      <PeriodSelect period={chosen} onPick={(picked) => choose({}, picked)} />
      <ReportActions query={asked} />
    </>
  );

  return (
    <Page
      title={t.title}
      help="figures"
      lead={query.data && t.lead(period(query.data.from, query.data.to), query.data.timezone.replaceAll("_", " "))}
      actions={controls}
    >
      {query.data?.expired && <Notice tone="warn">{words.expired}</Notice>}
      <Loaded query={query}>
        {(data) =>
          data.sessions === 0 ? (
            <>
              {trial}
              <Panel>
                <Empty icon={ChartColumn} title={t.empty}>
                  {t.emptyHint} <code className="nowrap">senda demo {tenant}</code>
                </Empty>
              </Panel>
            </>
          ) : (
            <>
              {data.generated > 0 && (
                <Notice data-generated={data.generated}>
                  {t.generated(count(data.generated), count(data.sessions))}
                </Notice>
              )}
              <Overview data={data} />
              {trial}
              <Headline data={data} />
              <Resolution data={data} by="all" />
              {!channel && data.channels.some((each) => each.channel !== "web") && (
                <Resolution data={data} by="by_channel" />
              )}
              <div className="analytics-pairs">
                <Resolution data={data} by="by_ending" />
                <Resolution data={data} by="by_try" />
              </div>
              <div className="analytics-pairs">
                <Advice data={data} by="by_diagnosis" />
                <Advice data={data} by="by_product" />
              </div>
              <Tables data={data} />
              <Conversations data={data} />
              <DropOff data={data} />
              <div className="analytics-pairs">
                <Sales data={data} by="by_product" />
                <Sales data={data} by="by_ending" />
                <Rankings data={data} />
              </div>
              <Understanding data={data} />
              <UnansweredPanel />
              <MissedMessages messages={data.missed_messages} />
              {isOperator && <Releases data={data} />}
              {isOperator && <ModelUse data={data} />}
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
