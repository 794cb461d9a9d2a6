import { attentionOf } from "#conversation";
import type { Flow } from "#engine";
import { maskSensitive } from "#privacy";
import type { Review, Sale, StoredTurn } from "#protocol";
import type { IndexedSession, Session } from "#store";
import { missesOf } from "./misses-of.ts";
import { talliesOf } from "./tallies-of.ts";

const PREVIEW_LENGTH = 160;
const MISS_LENGTH = 300;
const MISSES_KEPT = 8;
/** Of a longer conversation, this much of its start and of its end can be searched. */
const SEARCHED_LENGTH = 10_000;

/** `flowOf` is asked only when the customer wrote something. With no flow to mask them by, the words are left out. */
export async function rowOf(
  session: Session,
  reviews: readonly Review[],
  flowOf: () => Promise<Flow | undefined>,
  sales: readonly Sale[] = [],
): Promise<IndexedSession> {
  const { head } = session;
  const turns = session.turns();
  const last = turns.at(-1) as StoredTurn;
  const flow = turns.some(isWritten) ? await flowOf() : undefined;
  const masked = flow ? maskSensitive(flow, turns) : [];
  const written = masked.filter(isWritten);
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
    reviews: sales.reduce((sum, { orders }) => sum + 1 + orders.length, reviews.length),
    review_due: turns.some(({ turn, input }) => turn > reviewed && !input.staff),
    words:
      words.length > 2 * SEARCHED_LENGTH
        ? `${words.slice(0, SEARCHED_LENGTH)}\n${words.slice(-SEARCHED_LENGTH)}`
        : words,
    preview: startOf(written.at(-1)?.input.text ?? "", PREVIEW_LENGTH),
    missed: (flow ? missesOf(flow, head.snapshot.language, masked) : [])
      .slice(-MISSES_KEPT)
      .map((miss) => ({ ...miss, text: startOf(miss.text, MISS_LENGTH) })),
    tallies: talliesOf(head, turns, reviews, sales),
  };
}

const isWritten = ({ input }: StoredTurn) => input.text !== undefined;

function startOf(text: string, length: number): string {
  const characters = [...text.replace(/\s+/g, " ").trim()];
  return characters.slice(0, length).join("") + (characters.length > length ? "…" : "");
}
