import { type Context, cardIds, Wording } from "#engine";
import type { Facts, Message, Snapshot, StoredTurn } from "#protocol";
import type { Session } from "#store";
import { factsAfter } from "../history/facts-after.ts";
import { problemsOf } from "../history/problems.ts";
import { cardsOf } from "../sales/refs.ts";
import { adviceMarker, forCustomer } from "./advice.ts";
import { hasTodaysPacks, withTodaysPacks } from "./cards.ts";
import { withCartLinks } from "./cart.ts";
import { withoutLostDoses } from "./lost-doses.ts";

export interface AsOfNow {
  readonly messagesOf: (turn: StoredTurn) => readonly Message[];
  /** The link for all the advice of the problem under way. */
  readonly cart_url?: string;
}

/** All that the bot and staff have said, as the customer may read it now. */
export function asOfNow(context: Context, snapshot: Snapshot, turns: readonly StoredTurn[]): AsOfNow {
  const wording = new Wording(context.version.flow, snapshot.language);
  const mark = adviceMarker(context, snapshot, turns);
  let facts: Facts = {};
  const byProblem = problemsOf(turns).map((problem) => {
    const marked = problem.turns.flatMap((turn) => {
      facts = factsAfter(facts, turn);
      return turn.messages.map((message) => withTodaysPacks(context, wording, facts, mark(message, turn.turn)));
    });
    const readable = marked.map((message) => forCustomer(context, wording, message));
    const holding = withoutLostDoses(context, wording, problem, readable);
    return withCartLinks(context, wording.language, problem.facts, holding);
  });
  return byTurn(turns, byProblem);
}

/**
 * The same for the last turn alone, while no advice is outdated. It parses only the turns whose cards stand, so a reply
 * costs no more as the conversation grows.
 */
export function lastTurnAsOfNow(context: Context, session: Session): AsOfNow {
  const { snapshot } = session.head;
  const turns = withStandingCards(session);
  const wording = new Wording(context.version.flow, snapshot.language);
  const mark = adviceMarker(context, snapshot, turns, snapshot.problem);
  const readable = turns.flatMap((turn) => {
    const marked = turn.messages.map((message) => mark(message, turn.turn));
    const priced = hasTodaysPacks(context, turn)
      ? marked
      : marked.map((it) => withTodaysPacks(context, wording, snapshot.facts, it));
    return priced.map((message) => forCustomer(context, wording, message));
  });
  return byTurn(turns, [withCartLinks(context, wording.language, snapshot.facts, readable)]);
}

/** The last turn, after those in which the standing cards were last shown. */
function withStandingCards(session: Session): StoredTurn[] {
  const sought = new Set(cardIds(session.head.snapshot));
  const findsAny = (turn: StoredTurn) => cardsOf(turn).filter(({ id }) => sought.delete(id)).length > 0;
  const turns = [session.last];
  findsAny(session.last);
  for (const turn of sought.size > 0 ? session.turnsWithCards() : []) {
    if (findsAny(turn)) turns.unshift(turn);
    if (sought.size === 0) break;
  }
  return turns;
}

function byTurn(turns: readonly StoredTurn[], byProblem: readonly (readonly Message[])[]): AsOfNow {
  const rest = byProblem.flat();
  const all = new Map(turns.map(({ turn, messages }) => [turn, rest.splice(0, messages.length)]));
  return {
    messagesOf: ({ turn }) => all.get(turn) ?? [],
    cart_url: byProblem.at(-1)?.find(({ cart_url }) => cart_url)?.cart_url,
  };
}
