import { Link } from "wouter";
import type { Analytics } from "#protocol";
import { useStandingWords } from "../inbox/standing-words.ts";
import { useAnalyticsStrings } from "./strings.ts";
import { useFormats } from "./use-formats.ts";
import { useListLink } from "./use-list-link.ts";

interface Tile {
  readonly label: string;
  readonly value: string;
  readonly note: string;
  readonly href?: string;
}

export function Headline({ data }: { data: Analytics }) {
  const t = useAnalyticsStrings();
  const { many } = useStandingWords();
  const { count, share, duration } = useFormats();
  const listOf = useListLink(data);
  const { sessions, resolution, inbox, first_reply } = data;
  const part = (label: string, value: number, filter: Record<string, string>): Tile => ({
    label,
    value: count(value),
    note: t.ofAll(share(value, sessions)),
    href: listOf(filter),
  });
  const ended = (kind: "resolved" | "waiting" | "abandoned") =>
    part(many[kind], resolution[kind], { resolution: kind });
  const tiles: Record<string, Tile> = {
    sessions: { ...part(t.sessions, sessions, {}), note: t.going(count(resolution.going)) },
    resolved: ended("resolved"),
    ...(resolution.waiting > 0 && { waiting: ended("waiting") }),
    dropped: ended("abandoned"),
    person: {
      ...part(many.person, inbox.waiting, { inbox: "waiting" }),
      ...(inbox.all_waiting > inbox.waiting && { note: t.inInbox(count(inbox.all_waiting)) }),
    },
    firstReply: {
      label: t.firstReply,
      value: first_reply ? duration(first_reply.p50_ms) : "–",
      note: first_reply ? t.nearlyAll(duration(first_reply.p95_ms)) : t.noReply,
    },
  };
  return (
    <dl className="analytics-headline">
      {Object.entries(tiles).map(([id, { label, value, note, href }]) => (
        <div key={id} className="panel" data-headline={id}>
          <dt className="muted">{href ? <Link href={href}>{label}</Link> : label}</dt>
          <dd className="analytics-number">{value}</dd>
          <dd className="small muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}
