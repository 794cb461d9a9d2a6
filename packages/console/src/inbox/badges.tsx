import { FlaskConical, Siren, TriangleAlert, UserRound } from "lucide-react";
import type { SessionItem } from "#protocol";
import { Badge, type Tone } from "../kit/index.ts";
import { useStandingWords } from "./standing-words.ts";
import { useFlagLabel, useInboxStrings, useReasonLabel } from "./strings.ts";

const TONES: Record<SessionItem["resolution"], Tone> = {
  resolved: "good",
  unrated: "neutral",
  waiting: "neutral",
  unresolved: "warn",
  handed_off: "info",
  abandoned: "neutral",
  going: "neutral",
};

/** How it has come out, in the words of the analytics. */
export function ResolutionBadges({ resolution, helped }: Pick<SessionItem, "resolution" | "helped">) {
  const { one } = useStandingWords();
  return (
    <>
      <Badge tone={TONES[resolution]} data-resolution={resolution}>
        {one[resolution]}
      </Badge>
      {helped && (
        <Badge tone="good" data-helped>
          {one.helped}
        </Badge>
      )}
    </>
  );
}

const EMERGENCY_FLAGS = ["possible_emergency", "unread"];

/** Some words went unread in a flow that has an emergency. An emergency that was read is `urgent` instead. */
export const mayBeEmergency = ({ urgent, flags }: Pick<SessionItem, "urgent" | "flags">) =>
  !urgent && EMERGENCY_FLAGS.every((flag) => flags.includes(flag));

/** Why a conversation waits for a person. Nothing once it is resolved. */
export function FlagBadges({ session }: { session: Omit<SessionItem, "preview"> }) {
  const t = useInboxStrings();
  const flagLabel = useFlagLabel();
  const reasonLabel = useReasonLabel();
  const { needs_human, urgent, flags, handoff_reason: reason } = session;
  if (!needs_human) return null;
  const unheard = mayBeEmergency(session);
  return (
    <>
      {urgent && (
        <Badge tone="danger" data-flag="urgent">
          <Siren />
          {t.urgent}
        </Badge>
      )}
      {unheard && (
        <Badge tone="danger" data-flag="possible_emergency">
          <TriangleAlert />
          {t.unheard}
        </Badge>
      )}
      {flags
        .filter((flag) => !(unheard && EMERGENCY_FLAGS.includes(flag)))
        .map((flag) => (
          <Badge key={flag} tone="warn" data-flag={flag}>
            {flagLabel(flag)}
            {flag === "handoff" && reason && `: ${reasonLabel(reason)}`}
          </Badge>
        ))}
    </>
  );
}

export function InboxBadges({ session }: { session: Omit<SessionItem, "preview"> }) {
  const { inbox, assignee, unread, awaits_staff } = session;
  const t = useInboxStrings();
  if (inbox === "none") return null;
  return (
    <>
      <Badge tone={assignee === null ? "warn" : "info"} data-inbox={inbox}>
        <UserRound />
        {assignee ?? t.views.waiting}
      </Badge>
      {inbox === "assigned" && awaits_staff && unread === 0 && (
        <Badge tone="warn" data-awaits>
          {t.unanswered}
        </Badge>
      )}
      {unread > 0 && (
        <Badge tone="danger" data-unread={unread}>
          {t.unread(unread)}
        </Badge>
      )}
    </>
  );
}

export function GeneratedBadge() {
  const t = useInboxStrings();
  return (
    <Badge title={t.generatedHint} data-generated>
      <FlaskConical />
      {t.generated}
    </Badge>
  );
}
