import { digestOf, render } from "#channel";
import { isForChannel, messagesNow } from "#conversation";
import type { Outgoing, StoredTurn, Thread } from "#protocol";
import type { Session } from "#store";
import { type Exchange, sceneOf } from "./exchange.ts";

/** A message that is still to be sent. */
export interface Owed {
  readonly message: Outgoing;
  /** It answers the customer, so the window was open when they wrote. */
  readonly answers: boolean;
  /** Absent for an aside. */
  readonly of?: Pick<Thread["sent"][number], "turn" | "digest" | "ends">;
}

/**
 * In order. Turns are put into messages only now, so a card that has fallen while it waited is left out.
 * Without `asks`, as in a conversation that is no longer the open one, they have no questions.
 */
export function owedOf(exchange: Exchange, session: Session, asks: boolean): Owed[] {
  const { next, sent, asides } = exchange.thread.current;
  const { last } = session;
  const scene = sceneOf(exchange, session);
  const returned = sent.flatMap(({ turn, again }) => (again && turn < next ? turn : []));
  const coming = Array.from({ length: last.turn + 1 - next }, (_, at) => next + at);
  const messagesOf = messagesNow(exchange.context, session);
  const asItStands = (turn: StoredTurn): StoredTurn => ({ ...turn, messages: messagesOf(turn) });

  // The customer speaks first, so the greeting goes with the answer to that, and its question only if it is still open.
  const isFirst = next <= 1 || returned.includes(1);
  const isJoined =
    isFirst && last.turn > 0 && !sent.some(({ turn }) => turn === 0) && isForChannel(session.turn(1) as StoredTurn);
  function greeted(turn: StoredTurn): StoredTurn {
    if (!isJoined || turn.turn !== 1) return turn;
    const { messages, question } = asItStands(session.turn(0) as StoredTurn);
    return { ...turn, messages: [...(question ? messages.slice(0, -1) : messages), ...turn.messages] };
  }

  const ofTurns = [...new Set(returned), ...coming].flatMap((number) => {
    const turn = session.turn(number);
    if (!turn || !isForChannel(turn) || (number === 0 && isJoined)) return [];
    const messages = render(scene, greeted(asItStands(turn)), asks && number > 0);
    return messages.flatMap((message, at) => {
      const digest = digestOf(`${at}${JSON.stringify(message)}`);
      if (sent.some((each) => each.turn === number && each.digest === digest && !each.again)) return [];
      const of = { turn: number, digest, ends: (number > 0 && at === messages.length - 1) || undefined };
      return { place: number, message, answers: !turn.input.staff, of };
    });
  });
  const between = asides.map(({ after, message }) => ({ place: after, message, answers: true }));
  return [...ofTurns, ...between].sort((a, b) => a.place - b.place);
}
