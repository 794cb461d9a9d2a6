import { attentionOf, maskSensitive } from "#conversation";
import type { Flow } from "#engine";
import type { Review, StoredTurn } from "#protocol";
import type { IndexedSession, Session } from "#store";
import { isMiss, nodeBefore, talliesOf } from "./tallies-of.ts";

const PREVIEW_LENGTH = 160;
const MISS_LENGTH = 300;
const MISSES_KEPT = 5;
/** Of a longer conversation, this much of its start and of its end can be searched. */
const SEARCHED_LENGTH = 10_000;

/** `flowOf` is asked only when the customer wrote something. With no flow to mask them by, the words are left out. */
export async function rowOf(
  session: Session,
  reviews: readonly Review[],
  flowOf: () => Promise<Flow | undefined>,
): Promise<IndexedSession> {
  const { head } = session;
  const turns = session.turns();
  const last = turns.at(-1) as StoredTurn;
  const flow = turns.some(isWritten) ? await flowOf() : undefined;
  const written = flow ? maskSensitive(flow, turns).filter(isWritten) : [];
  const words = written.map(({ input }) => input.text).join("\n");
  const reviewed = reviews.at(-1)?.turn ?? 0;
  return {
    tenant: head.tenant,
    session_id: head.id,
    revision: last.turn,
    turn: last.turn,
    created_at: head.created_at,
    updated_at: last.at,
    language: head.snapshot.language,
    flow_version: head.flow_version,
    status: last.status,
    current_node: last.envelope.current_node,
    handoff_reason: last.handoff_reason,
    ...attentionOf(session, reviews),
    generated: head.generated ?? false,
    reviews: reviews.length,
    review_due: turns.some(({ turn, input }) => turn > reviewed && !input.staff),
    words:
      words.length > 2 * SEARCHED_LENGTH
        ? `${words.slice(0, SEARCHED_LENGTH)}\n${words.slice(-SEARCHED_LENGTH)}`
        : words,
    preview: startOf(written.at(-1), PREVIEW_LENGTH),
    missed: written
      .filter(isMiss)
      .slice(-MISSES_KEPT)
      .map((miss) => ({
        turn: miss.turn,
        at: miss.at,
        node: nodeBefore(turns, miss.turn),
        text: startOf(miss, MISS_LENGTH),
      })),
    tallies: talliesOf(head, turns, reviews),
  };
}

const isWritten = ({ input }: StoredTurn) => input.text !== undefined;

function startOf(turn: StoredTurn | undefined, length: number): string {
  const characters = [...(turn?.input.text ?? "").replace(/\s+/g, " ").trim()];
  return characters.slice(0, length).join("") + (characters.length > length ? "…" : "");
}
