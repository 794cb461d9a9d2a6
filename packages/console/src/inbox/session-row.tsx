import { Link } from "wouter";
import type { SessionItem } from "#protocol";
import { ChannelBadge } from "../channels/channel-controls.tsx";
import { Time, useNodeLabel, useTenant } from "../kit/index.ts";
import { FlagBadges, GeneratedBadge, InboxBadges, ResolutionBadges } from "./badges.tsx";
import { useInboxStrings } from "./strings.ts";

export function SessionRow({ session }: { session: SessionItem }) {
  const t = useInboxStrings();
  const nodeLabel = useNodeLabel();
  const { session_id: id, preview, status, urgent, needs_human } = session;
  return (
    <tr className="session-row" data-session={id} data-status={status} data-urgent={urgent && needs_human}>
      <th scope="row">
        <Link href={`${useTenant().home}/sessions/${id}`}>
          {preview ? <bdi>{preview}</bdi> : <i className="muted">{session.turn === 0 ? t.nothingSaid : t.noWords}</i>}
        </Link>
        <div className="row small muted">
          {[nodeLabel(session.current_node), t.turns(session.turn), session.language.toUpperCase()].join(" · ")}
          <ChannelBadge channel={session.channel} />
          {session.generated && <GeneratedBadge />}
        </div>
      </th>
      <td>
        <div className="row">
          <InboxBadges session={session} />
          <FlagBadges session={session} />
        </div>
      </td>
      <td>
        <div className="row">
          <ResolutionBadges {...session} />
        </div>
      </td>
      <td className="muted">
        <Time at={session.updated_at} />
      </td>
    </tr>
  );
}
