import type { Analytics } from "#protocol";
import { useStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";

export function Headline({ data: { sessions, statuses, going } }: { data: Analytics }) {
  const t = useStrings();
  const { count, share } = useFormats();
  const part = (value: number) => [value, t.ofAll(share(value, sessions))] as const;
  const tiles = {
    sessions: [sessions, t.going(count(going))],
    completed: part(statuses.completed),
    person: part(withPerson(statuses)),
    dropped: part(Math.max(0, statuses.active - going)),
  } as const;
  return (
    <dl className="analytics-headline">
      {Object.entries(tiles).map(([id, [value, note]]) => (
        <div key={id} className="panel" data-headline={id}>
          <dt className="muted">{t[id as keyof typeof tiles]}</dt>
          <dd className="analytics-number">{count(value)}</dd>
          <dd className="small muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

export const withPerson = (statuses: Analytics["statuses"]) =>
  statuses.handed_off + statuses.with_staff + statuses.waiting_approval;
