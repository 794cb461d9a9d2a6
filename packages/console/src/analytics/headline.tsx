import type { Analytics } from "#protocol";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

export function Headline({ data }: { data: Analytics }) {
  const t = useAnalyticsStrings();
  const { count, share, duration } = useFormats();
  const { sessions, going, first_reply } = data;
  const { completed, helped, person, waiting, unfinished } = countEndings(data);
  const part = (value: number) => [count(value), t.ofAll(share(value, sessions))] as const;
  const tiles = {
    sessions: [count(sessions), t.going(count(going))],
    resolved: part(data.resolution.resolved),
    completed: part(completed),
    ...(waiting > 0 && { waiting: part(waiting) }),
    dropped: part(Math.max(0, unfinished - going)),
    person: part(person),
    helped: part(helped),
    firstReply: first_reply
      ? [duration(first_reply.p50_ms), t.nearlyAll(duration(first_reply.p95_ms))]
      : ["–", t.noReply],
  } as const;
  return (
    <dl className="analytics-headline">
      {Object.entries(tiles).map(([id, [value, note]]) => (
        <div key={id} className="panel" data-headline={id}>
          <dt className="muted">{t[id as keyof typeof tiles]}</dt>
          <dd className="analytics-number">{value}</dd>
          <dd className="small muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Counts each conversation once, by how it ended. */
export function countEndings({ statuses, helped }: Pick<Analytics, "statuses" | "helped">) {
  const unhelped = (status: keyof typeof statuses) => statuses[status] - helped[status];
  return {
    completed: unhelped("completed"),
    helped: Object.values(helped).reduce((sum, count) => sum + count, 0),
    person: unhelped("handed_off") + unhelped("with_staff") + unhelped("waiting_approval"),
    waiting: unhelped("waiting"),
    unfinished: unhelped("active"),
  };
}
