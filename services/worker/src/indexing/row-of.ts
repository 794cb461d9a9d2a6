import { leadRequestOf, overviewOf, standingOf } from "#conversation";
import type { Flow } from "#engine";
import { dayIn } from "#flow";
import { type IndexSettings, isCustomerTurn, type Review, type Sale, type Seen, type Thread } from "#protocol";
import type { IndexedSession, Session } from "#store";
import { keptUntil } from "../reminders/keeping.ts";
import { talliesOf } from "./tallies-of.ts";
import { NO_WORDS, wordsOf } from "./words-of.ts";

interface Derived {
  readonly reviews: readonly Review[];
  readonly sales: readonly Sale[];
  readonly seen: Seen | null | undefined;
  readonly undelivered?: Thread["undelivered"];
}

export async function rowOf(session: Session, flow: Flow | undefined, derived: Derived, settings?: IndexSettings) {
  const { head } = session;
  const { reviews, sales, seen, undelivered } = derived;
  const turns = await session.turnsInSlices();

  const standing = standingOf({ snapshot: head.snapshot, turns, reviews, seen, undelivered }, flow);
  const readings = [seen?.staff ?? -1, ...(seen?.readers ?? []).map(({ turn }) => turn)];
  const reviewed = reviews.at(-1)?.turn ?? 0;
  return {
    tenant: head.tenant,
    ...overviewOf(session, turns, standing),
    kept_until: keptUntil(head),
    lead_at: flow && leadRequestOf(flow, head, turns)?.turn.at,
    revision: session.last.turn,
    day: dayIn(head.created_at, settings?.zone),
    reviews: sales.reduce(
      (sum, { orders }) => sum + 1 + orders.length,
      reviews.length + readings.reduce((sum, turn) => sum + turn + 1, 0) + (undelivered?.changes ?? 0),
    ),
    review_due: turns.some((each) => each.turn > reviewed && isCustomerTurn(each)),
    // With no flow to mask them by, the words are left out.
    ...(flow ? await wordsOf(flow, head.snapshot.language, turns, settings) : NO_WORDS),
    tallies: talliesOf(head, turns, standing, reviews, sales, flow),
  } satisfies IndexedSession;
}
