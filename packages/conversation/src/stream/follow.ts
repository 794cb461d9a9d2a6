import { yieldToEventLoop } from "#pool";
import type { SessionHead, Turn } from "#protocol";
import { isCustomerTurn } from "#protocol";
import { type Claim, mayOpen } from "../access.ts";
import { timeUntilDue } from "../commit/due.ts";
import { mustWithdraw } from "../commit/recall.ts";
import type { Turns } from "../commit/turns.ts";
import { bringUpToDate } from "../commit/up-to-date.ts";
import type { Subscribers } from "./subscribers.ts";

export interface FollowOptions {
  readonly after: number;
  /** Includes the customer's own turns. */
  readonly all?: boolean;
}

/** While something is awaited, the clock is read this often, since it may be set forward. */
const CLOCK_CHECK_MS = 20_000;

/** Yields a session's turns as they are stored. Between turns it holds only the head, and asks the store for nothing. */
export async function* follow(
  turns: Turns,
  subscribers: Subscribers,
  claim: Claim,
  { after, all }: FollowOptions,
  signal: AbortSignal,
): AsyncIterable<Turn> {
  const { tenant, id } = claim;
  let seen = after;
  let mayHaveTurns = true;
  let wasWoken = false;
  let resume = () => {};
  let timer: NodeJS.Timeout | undefined;
  const wake = () => {
    wasWoken = true;
    resume();
  };
  const onTurn = (turn: number) => {
    if (turn <= seen) return;
    mayHaveTurns = true;
    wake();
  };
  const unsubscribe = subscribers.add({ tenant: tenant.name, id, onTurn, onShelf: wake });
  signal.addEventListener("abort", wake);

  /** Returns the head, or nothing once the session is erased or its reader is shut out. */
  async function* catchUp(): AsyncGenerator<Turn, SessionHead | undefined> {
    const found = await turns.ports.sessions.load(tenant.name, id);
    if (!found) return undefined;
    const session = await bringUpToDate(turns, tenant, found);
    if (!(await mayOpen(turns.ports, claim, session))) return undefined;
    while (seen < session.last.turn) {
      const turn = session.turn(++seen);
      if (turn && (all || !isCustomerTurn(turn))) yield turns.present(tenant, session, turn);
      await yieldToEventLoop();
    }
    return session.head;
  }

  try {
    for (let head: SessionHead | undefined; !signal.aborted; ) {
      wasWoken = false;
      if (
        mayHaveTurns ||
        (head && (timeUntilDue(head, turns.ports.now()) <= 0 || (await mustWithdraw(turns, tenant, head))))
      ) {
        mayHaveTurns = false;
        head = yield* catchUp();
        if (!head) return;
      }
      const left = head ? timeUntilDue(head, turns.ports.now()) : Infinity;
      if (left < Infinity) timer = setTimeout(wake, Math.min(left, CLOCK_CHECK_MS));
      if (!wasWoken) await new Promise<void>((resolve) => (resume = resolve));
      clearTimeout(timer);
    }
  } finally {
    unsubscribe();
    signal.removeEventListener("abort", wake);
  }
}
