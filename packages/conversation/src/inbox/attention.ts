import { gravestEmergency, inboxFlags, isUnderStaff } from "#engine";
import type { Review, Seen, SessionItem, ShopInput, Snapshot, StoredTurn, Thread } from "#protocol";
import type { Sessions } from "#store";
import { seenBy } from "./seen.ts";

export interface AttentionInput {
  readonly snapshot: Snapshot;
  readonly turns: readonly StoredTurn[];
  readonly reviews: readonly Review[];
  readonly seen?: Seen | null;
  readonly undelivered?: Thread["undelivered"];
}

/**
 * Whether a conversation needs a person, who has it, and what they have not seen. Whatever the customer left for staff
 * keeps it in a list until one of them has seen it and let it go.
 */
export function attentionOf({ snapshot: { custody }, turns, reviews, seen, undelivered }: AttentionInput) {
  const { status } = turns.at(-1) as StoredTurn;
  const flagsAfter = (turn: number) =>
    reviews.flatMap((review) => (review.needs_human ? unresolvedKinds(review, turn) : []));
  const hasFailed =
    undelivered !== undefined && undelivered.turns.length > 0 && lastOf(turns, "resolve") <= undelivered.after;
  const flags = new Set([
    ...inboxFlags(custody),
    ...(status === "waiting_approval" ? ["approval"] : []),
    ...(hasFailed ? ["undelivered"] : []),
    ...flagsAfter(lastOf(turns, "resolve")),
  ]);
  const urgent = gravestEmergency(custody) !== undefined;
  const handled = lastHandled(turns);
  const left = turns.filter(({ turn }) => turn > handled && isLeftForStaff(turns, turn));

  // A hand-back keeps the flags, but those from before it no longer hold the conversation in the inbox.
  const isRaised = custody.waiting || flagsAfter(lastOf(turns, "handback", "resolve")).length > 0;
  const waits =
    urgent ||
    hasFailed ||
    isUnderStaff(custody) ||
    status === "waiting_approval" ||
    (flags.size > 0 && (isRaised || status === "handed_off")) ||
    left.length > 0;
  const unassigned = waits ? "waiting" : "none";
  const inbox: SessionItem["inbox"] = custody.assignee === null ? unassigned : "assigned";
  const read = seenBy(seen, custody.assignee);
  const unread = left.filter(({ turn }) => turn > read).length;
  // Opening a conversation answers no call, and whoever is given one has yet to take it up.
  const replied = lastOf(turns, "reply");
  const called = lastCall(turns);
  const isUnanswered =
    called > Math.max(replied, lastOf(turns, "handback", "resolve")) ||
    (urgent && (called > replied || left.length > 0)) ||
    lastOf(turns, "assign") > lastOf(turns, "reply", "takeover");
  const isOwed = unread > 0 || isUnanswered || hasFailed || status === "waiting_approval";
  return {
    needs_human: flags.size > 0,
    urgent,
    flags: [...flags],
    inbox,
    assignee: custody.assignee,
    awaits_staff: inbox === "waiting" || (inbox === "assigned" && isOwed),
    unread,
  };
}

export const isCall = ({ effects }: StoredTurn) => effects.some(({ type }) => type === "handoff");

const lastCall = (turns: readonly StoredTurn[]) => turns.findLastIndex(isCall);

export const callsStaff = ({ effects }: StoredTurn) =>
  effects.some(({ type }) => type !== "task" && type !== "reminder");

/** The last turn that staff had read when they acted. */
function lastHandled(turns: readonly StoredTurn[]): number {
  const read = turns.map(({ turn, input: { staff } }) => {
    if (staff && ["takeover", "reply", "resolve"].includes(staff.action)) return staff.after ?? turn;
    // The bot will not answer what was written under staff, so only `after` shows that anybody has read it.
    return staff?.action === "handback" ? (staff.after ?? -1) : -1;
  });
  return Math.max(-1, ...read);
}

const lastOf = (turns: readonly StoredTurn[], ...actions: ShopInput["action"][]) =>
  turns.findLastIndex(({ input }) => input.staff && actions.includes(input.staff.action));

/** A turn of the customer's that the bot did not deal with. Turns of an earlier engine may have no effect to say so. */
function isLeftForStaff(turns: readonly StoredTurn[], number: number) {
  const { input, effects, model } = turns[number] as StoredTurn;
  if (input.staff) return false;
  return (
    turns[number - 1]?.status === "with_staff" ||
    effects.some(({ type, reason }) => type === "contact" || type === "message" || reason === "follow_up") ||
    input.attachment !== undefined ||
    input.refused === true ||
    (input.text !== undefined && model?.reading === null)
  );
}

/**
 * The turn since which a person owes the customer an answer: the first that was left for staff after their last answer.
 * A new hand-off or approval starts the count again, and so does taking the conversation.
 */
export function awaitingStaffSince(turns: readonly StoredTurn[]): StoredTurn | undefined {
  const decided = turns.findLastIndex(({ input }) => input.staff?.approved !== undefined);
  const answered = Math.max(lastOf(turns, "reply", "handback", "resolve"), decided);
  // The answer's own turn counts, since it may have led straight to another approval or a hand-off.
  const call = turns.find((turn) => turn.turn >= answered && callsStaff(turn));
  const again = turns.findLastIndex(({ effects }) =>
    effects.some(({ type }) => type === "handoff" || type === "approval"),
  );
  return call && turns[Math.max(call.turn, again, lastOf(turns, "takeover", "assign"))];
}

/** A later review reads the resolved turns again. What it finds there must not bring the session back. */
function unresolvedKinds({ findings, turn }: Review, resolved: number): string[] {
  if (findings.length === 0) return turn > resolved ? ["review"] : [];
  const grave = findings.filter(({ severity }) => severity !== "low");
  return (grave.length > 0 ? grave : findings).filter((finding) => finding.turn > resolved).map(({ kind }) => kind);
}

export async function readReviews(sessions: Sessions, tenant: string, id: string): Promise<Review[]> {
  const reviews = await sessions.of(tenant, id, "reviews").all();
  return reviews.sort((a, b) => a.turn - b.turn || a.at.localeCompare(b.at));
}
