import type { Analytics } from "#protocol";
import { useChannelStrings } from "../channels/strings.ts";
import { RESOLUTIONS, useStandingWords } from "../inbox/standing-words.ts";
import { useNodeLabel } from "../kit/index.ts";
import { FatesBar, FatesKey } from "./fates.tsx";
import { Figure } from "./figure.tsx";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

const MAX_DRAWN = 10;

type Counts = Omit<Analytics["resolution"], "by_ending" | "by_try">;

interface Props {
  data: Analytics;
  by: "all" | "by_channel" | "by_ending" | "by_try";
}

export function Resolution({ data: { resolution, channels }, by }: Props) {
  const t = useAnalyticsStrings();
  const { count, share } = useFormats();
  const nodeLabel = useNodeLabel();
  const words = t.resolution[by];
  const results = useStandingWords().many;
  const { names } = useChannelStrings();
  const by_channel = channels.map(({ channel, ...counts }) => ({ node: names[channel], ...counts }));
  const items: (Counts & { node?: string; worked?: number })[] = { ...resolution, all: [resolution], by_channel }[by];
  if (by === "by_try" && items.length === 0) return null;

  const shown = RESOLUTIONS.filter(
    (kind) => !["waiting", "going"].includes(kind) || items.some((item) => item[kind] > 0),
  );
  const label = by === "by_channel" ? String : nodeLabel;
  const nameOf = (node?: string) => (node === undefined ? t.sessions : label(node));
  const part = (value: number, total: number) => `${count(value)} (${share(value, total)})`;
  const rows = items.map(({ node, total, worked, ...counts }) => [
    nameOf(node),
    count(total),
    ...(worked === undefined ? [] : [part(worked, total)]),
    ...shown.map((result) => part(counts[result], total)),
  ]);
  const keyLabel = (result: (typeof RESOLUTIONS)[number]) =>
    by === "all" ? `${results[result]}: ${part(resolution[result], resolution.total)}` : results[result];
  const head = [...words.head, ...shown.map((result) => results[result])];
  return (
    <Figure id={`resolution-${by}`} words={{ ...words, head }} rows={rows}>
      <ul className="plain-list stack tight">
        {items.slice(0, MAX_DRAWN).map(({ node, total, worked, ...counts }) => (
          <li key={node ?? ""} data-node={node}>
            <span className="row spread small">
              <span>{nameOf(node)}</span>
              <span className="muted">
                {(worked === undefined ? t.resolution.resolvedOf : t.resolution.workedOf)(
                  count(worked ?? counts.resolved),
                  count(total),
                )}
              </span>
            </span>
            <FatesBar parts={shown.map((result) => [result, counts[result]])} total={total} />
          </li>
        ))}
      </ul>
      {items.length > MAX_DRAWN && <p className="small muted">{t.more(items.length - MAX_DRAWN)}</p>}
      <FatesKey labels={shown.map((result) => [result, keyLabel(result)])} />
    </Figure>
  );
}
