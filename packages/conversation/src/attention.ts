import type { Review } from "#protocol";
import type { Session, Sessions } from "#store";

export interface Attention {
  readonly needs_human: boolean;
  readonly urgent: boolean;
  /** "handoff", "approval", "unread" and the kinds of the findings that are still open. */
  readonly flags: readonly string[];
}

/** Whether a session waits for a person: for a hand-off, unread words or a review's flag that staff have not resolved. */
export function attentionOf(session: Session, reviews: readonly Review[]): Attention {
  const { needs_human, urgent, unread } = session.head.snapshot;
  const flagged = reviews.filter((review) => review.needs_human);
  const resolved = flagged.length > 0 ? resolvedAt(session) : -1;
  const flags = new Set([
    ...(needs_human ? ["handoff"] : []),
    ...(session.last.status === "waiting_approval" ? ["approval"] : []),
    ...(unread ? ["unread"] : []),
    ...flagged.flatMap((review) => openKinds(review, resolved)),
  ]);
  return { needs_human: flags.size > 0, urgent, flags: [...flags] };
}

function resolvedAt(session: Session): number {
  if (!session.head.staff_turns) return -1;
  return session.turns().findLastIndex(({ input }) => input.staff?.action === "resolve");
}

/** A later review reads the resolved turns again. What it finds there must not bring the session back. */
function openKinds({ findings, turn }: Review, resolved: number): string[] {
  if (findings.length === 0) return turn > resolved ? ["review"] : [];
  const grave = findings.filter(({ severity }) => severity !== "low");
  return (grave.length > 0 ? grave : findings).filter((finding) => finding.turn > resolved).map(({ kind }) => kind);
}

/** A session's reviews, oldest first. */
export async function readReviews(sessions: Sessions, tenant: string, id: string): Promise<Review[]> {
  const reviews = await sessions.of(tenant, id, "reviews").all();
  return reviews.sort((a, b) => a.turn - b.turn || a.at.localeCompare(b.at));
}
