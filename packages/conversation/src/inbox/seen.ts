import type { Seen } from "#protocol";
import type { Session, Sessions } from "#store";

const documentOf = (sessions: Sessions, { head }: Session) => sessions.of(head.tenant, head.id, "seen").at("turns");

export const readSeen = (sessions: Sessions, session: Session) => documentOf(sessions, session).get();

/** The last turn that one member of staff has seen or, with no name, that any has. */
export function seenBy(seen: Seen | null | undefined, name: string | null): number {
  if (name === null || !seen?.readers) return seen?.staff ?? -1;
  return seen.readers.find((reader) => reader.name === name)?.turn ?? -1;
}

/** Reading is no turn of the conversation, so it is kept beside the session. A mark never goes back. */
export async function markSeenByCustomer(sessions: Sessions, session: Session, turn: number) {
  const reached = Math.min(turn, session.last.turn);
  await documentOf(sessions, session).update((held) =>
    reached > (held?.customer ?? -1) ? { ...held, customer: reached } : undefined,
  );
}

export async function markSeenByStaff(sessions: Sessions, session: Session, name: string, turn: number) {
  const reached = Math.min(turn, session.last.turn);
  await documentOf(sessions, session).update((held) => {
    const { readers = [], staff = -1 } = held ?? {};
    if (readers.some((reader) => reader.name === name && reader.turn >= reached)) return undefined;
    const others = readers.filter((reader) => reader.name !== name);
    return { ...held, staff: Math.max(staff, reached), readers: [...others, { name, turn: reached }] };
  });
  await sessions.reindex(session.head.tenant, session.head.id);
}
