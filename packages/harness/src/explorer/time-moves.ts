import { type Flow, hasFollowUps, MONTH, REMINDER_ADDRESS, readsMonth, UNSURE, usesTime } from "#engine";
import type { Action, ExplorerEvent } from "#protocol";
import type { CustomerInputs, PathToEnding } from "./customer-inputs.ts";
import type { ChatState } from "./in-memory-chat.ts";
import { answer, answerOn, group, type Move, type MoveGroup, single } from "./move.ts";
import type { Spec } from "./oracle/spec.ts";

const ADDRESS = answer({ [REMINDER_ADDRESS.name]: "customer@example.com" });
const DAY = 86_400;

const act = (action: Action): ExplorerEvent => ({ type: "action", action });
const passing = (seconds: number): ExplorerEvent => ({ type: "time", seconds });

/** Time passes, and the customer asks for a reminder or stops it. A tab may be stale, so a button need not be offered. */
export function timeMoves({ flow, durations }: Spec, { turn, now, reach }: ChatState): MoveGroup[] {
  if (!usesTime(flow)) return [];
  const today = new Date(now);
  const toNextMonth = Math.ceil((Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1) - now) / 1000) + DAY;
  const seconds = durations.map((duration) => Math.ceil(duration / 1000));
  const spans = [...new Set([...seconds.toReversed(), Math.ceil((seconds[0] ?? DAY) / 4), toNextMonth])];
  const offered = (turn.offers ?? []).flatMap(({ options }) => options.map(({ action }) => action));
  const isAtRest = offered.includes("go_on") || offered.includes("remind") || offered.includes("stop_reminders");
  const time = single(spans.map(passing), isAtRest ? 3 : 1, isAtRest ? 6 : 3);
  if (!hasFollowUps(flow)) return [time];

  const own = (["go_on", "remind", "stop_reminders"] as const).filter((action) => offered.includes(action));
  const isAskedAddress = turn.question?.field === REMINDER_ADDRESS.name;
  const addresses = [ADDRESS, ...[UNSURE, null].map((value) => answer({ [REMINDER_ADDRESS.name]: value }))];
  return [
    time,
    single(own.map(act), 3, 6),
    group(offered.includes("remind") && reach === "mail" ? [[act("remind"), ADDRESS]] : [], 1, 4),
    group(flow.nodes.get(turn.state.current_node)?.feedbackAfter ? [[act("helped"), act("not_helped")]] : []),
    single(addresses, isAskedAddress ? 2 : 0, isAskedAddress ? 8 : 1),
    single((["go_on", "remind", "stop_reminders", "helped", "not_helped"] as const).map(act), 0, 2),
  ];
}

/**
 * Ways into the states that time can change, which lie too deep for the search from the start: to each step that waits
 * or asks later, by each way of reminding, and to each ending in its own month.
 */
export function timeOpenings(flow: Flow, { rests, endings }: CustomerInputs): Move[] {
  const to = (ending: PathToEnding, reach: ChatState["reach"], ...more: ExplorerEvent[]): Move => {
    const month = readsMonth(flow) ? Number(ending.facts[MONTH.name] ?? 1) : 1;
    return [{ type: "opening", reach, month }, ...answerOn(flow, ending, {}), ...more];
  };
  const seasonal = readsMonth(flow) ? endings.filter(({ facts }) => (facts[MONTH.name] ?? 1) !== 1) : [];
  return [
    ...rests.map((rest) => to(rest, "mail", act("remind"), ADDRESS)),
    ...rests.map((rest) => to(rest, "channel", act("remind"))),
    ...rests.slice(0, 1).flatMap((rest) => [to(rest, "mail", act("remind")), to(rest, "none")]),
    ...seasonal.slice(0, 2).map((ending) => to(ending, "mail")),
  ];
}
