import type { Facts } from "#protocol";
import { factOf } from "../facts.ts";
import type { Flow } from "../flow/flow.ts";
import { MONTH, readsMonth, waitedAt } from "../flow/time.ts";
import { walk } from "../position/walk.ts";
import type { BotEvent } from "./bot-event.ts";
import { isBegun } from "./problems.ts";

/** A problem keeps the month in which it began, so that the first of the month takes back no advice. */
export function withMonth(flow: Flow, facts: Facts, month: number | undefined): Facts {
  if (!readsMonth(flow)) return facts;
  const held = factOf(facts, MONTH.name);
  return held !== undefined && isBegun(flow, facts) ? facts : { ...facts, [MONTH.name]: month ?? held ?? 1 };
}

/** The facts once the wait at which they stand is over, if this event ends it. */
export function afterWait(flow: Flow, facts: Facts, event: BotEvent): Facts {
  if (event.type !== "time" && !(event.type === "action" && event.action === "go_on")) return facts;
  const { node, stop } = walk(flow, facts);
  return stop === "waiting" && node.kind === "wait" ? { ...facts, [waitedAt(node.id)]: true } : facts;
}
