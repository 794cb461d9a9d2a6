import type { TrialFigures } from "#protocol";
import { TrialActions } from "../editor/release/trial-actions.tsx";
import { Notice, Panel, Time, useTenant } from "../kit/index.ts";
import { Rows } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

const TONES = { too_few: "info", unclear: "info", better: "good", worse: "danger" } as const;

export function TrialPanel({ trial, onEnded }: { trial: TrialFigures; onEnded(): unknown }) {
  const words = useAnalyticsStrings().trial;
  const { count, share } = useFormats();
  const { may } = useTenant();
  const { verdict, difference } = trial;
  const awaited = trial.trial.awaited + trial.live.awaited;
  const interval = ({ rate, low, high }: typeof difference) =>
    words.interval(share(rate, 1), share(low, 1), share(high, 1));
  const rows = (["trial", "live"] as const).map((arm) => {
    const { version, sessions, resolved, handed_off } = trial[arm];
    const rates = [resolved, handed_off].map((rate) => (sessions > 0 ? interval(rate) : "–"));
    return [`${words[arm]} · ${version.slice(0, 8)}`, count(sessions), ...rates];
  });
  return (
    <Panel
      title={words.title(share(trial.share, 100))}
      actions={may("editor") && <TrialActions version={trial.trial.version} onEnded={onEnded} />}
      data-figure="trial"
    >
      <div className="stack">
        <p className="small muted">
          {words.about} <Time at={trial.since} show="full" />
        </p>
        <Notice tone={TONES[verdict]} data-verdict={verdict}>
          {words.verdicts[verdict]} {verdict !== "too_few" && `${words.difference} ${interval(difference)}.`}
        </Notice>
        {awaited > 0 && (
          <p className="small muted" data-awaited={awaited}>
            {words.awaited(count(trial.trial.awaited), count(trial.live.awaited))}
          </p>
        )}
        <Rows label={words.trial} head={words.head} rows={rows} />
      </div>
    </Panel>
  );
}
