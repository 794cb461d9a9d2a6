import type { Flow } from "#engine";
import { isCustomerTurn, isTimeTurn, type ResolutionKind, type Result, type StoredTurn } from "#protocol";
import { adviceGiven, resultOfProblem } from "../history/advice-given.ts";
import { type Problem, problemsOf } from "../history/problems.ts";
import { type AttentionInput, attentionOf, isCall } from "./attention.ts";

/** A conversation counts as the first of these that any of its problems came to. */
const RANKS: readonly ResolutionKind[] = ["handed_off", "abandoned", "unresolved", "waiting", "resolved", "unrated"];

export type Standing = ReturnType<typeof standingOf>;

/**
 * Who must attend to a conversation, and how it ended. Every list, badge, figure and export reads this.
 * It is what holds if nothing more happens: `standingAt` allows for a customer who may still answer, and for an
 * assignee who has left.
 */
export function standingOf(input: AttentionInput, flow: Flow | undefined) {
  const { turns, snapshot } = input;
  const attention = attentionOf(input);
  const { inbox, urgent } = attention;
  const help = helpIn(turns);
  const isCallOpen = inbox !== "none" && (urgent || snapshot.custody.call !== "none");

  const all = problemsOf(asCustomerLeftIt(turns));
  const advice = adviceGiven(flow, all);
  const latest = all.at(-1) as Problem;
  const kinds = all.map((problem, at) => {
    const wasHelped = problem.turns.some(({ turn }) => help.includes(turn));
    const resolution = wasHelped
      ? "handed_off"
      : resolutionOf(problem, resultOfProblem(all, advice, at), problem === latest);
    return { ...problem, resolution };
  });
  // A problem that was given up for another does not count. Nor does a restart with nothing after it.
  const isBareRestart = all.length > 1 && latest.turns.filter(isCustomerTurn).length <= 1;
  const counted = kinds.filter((it) => it.resolution !== "abandoned" || (it.last === latest.last && !isBareRestart));
  const worst = RANKS.find((kind) => counted.some((it) => it.resolution === kind)) ?? "abandoned";
  const resolution: ResolutionKind = isCallOpen || help.length > 0 ? "handed_off" : worst;
  const decisive = counted.findLast((it) => it.resolution === resolution) ?? latest;

  const isCalledAgain = turns.findLastIndex(isCall) > (help.at(-1) ?? -1);
  return {
    ...attention,
    resolution,
    ended_at: decisive.last.envelope.current_node,
    helped: help.length > 0 && (inbox === "none" || (inbox === "assigned" && !isCalledAgain)),
    /** When the customer last took a turn. */
    active_at: (turns.findLast(isCustomerTurn) ?? latest.last).at,
    /** What the analytics break down. An unfinished problem is abandoned only if its conversation is. */
    history: {
      all,
      advice,
      counted: counted.map((it) => (it.resolution === "abandoned" ? { ...it, resolution } : it)),
    },
  };
}

function resolutionOf({ last: { status } }: Problem, result: Result | undefined, isLatest: boolean): ResolutionKind {
  switch (status) {
    case "handed_off":
    case "with_staff":
    case "waiting_approval":
      return "handed_off";
    case "waiting":
      return isLatest ? "waiting" : "unrated";
    case "completed":
      return result ?? "unrated";
    case "active":
      return "abandoned";
  }
}

/** The turns in which staff helped. Those who resolve a call with no reply have helped another way, as by phone. */
export function helpIn(turns: readonly StoredTurn[]): number[] {
  let isCalled = false;
  return turns.flatMap((turn, at) => {
    const action = turn.input.staff?.action;
    const before = turns[at - 1];
    // A call lapses when the customer says that the bot's advice helped after all.
    const hasLapsed = before?.status === "completed" && before.result === "resolved";
    const helps = action === "reply" || (action === "resolve" && isCalled && !hasLapsed);
    isCalled = (isCalled && action !== "resolve") || action === "takeover" || isCall(turn);
    return helps ? turn.turn : [];
  });
}

/** A question that time alone has opened is not one at which the customer left: until they answer, they still wait. */
function asCustomerLeftIt(turns: readonly StoredTurn[]): readonly StoredTurn[] {
  if (turns.at(-1)?.status !== "active") return turns;
  const acted = turns.findLastIndex(isCustomerTurn);
  const ended = turns.findIndex((turn, at) => at > acted && isTimeTurn(turn) && turns[at - 1]?.status === "waiting");
  return ended < 0 ? turns : turns.slice(0, ended);
}
