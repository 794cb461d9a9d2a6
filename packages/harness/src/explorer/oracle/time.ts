import type { State, Turn } from "#protocol";
import { valueIn } from "./conditions.ts";
import type { Notes, Observation } from "./notes.ts";

/** Since when the conversation has stood where it does. */
export function arrivalAfter({ previous, after }: Observation, problem: number): Notes["arrival"] {
  const place = `${problem} ${after.turn.state.current_node}`;
  return previous.arrival?.place === place ? previous.arrival : { place, at: after.now };
}

const isRequest = ({ status, handoff_reason, resolved }: State) =>
  status === "handed_off" && handoff_reason === "customer_request" && !resolved;

/** Finds that time alone, between two states, has lowered an emergency or taken the conversation from people. */
export function takenByTime(was: State, is: State): "time_took_over" | undefined {
  const isLowered = was.emergency !== undefined && is.emergency !== was.emergency && is.emergency !== "raised";
  const isTaken =
    was.status === "with_staff" ? is.status !== "with_staff" : isRequest(was) && is.status !== "handed_off";
  return isLowered || isTaken ? "time_took_over" : undefined;
}

/** Finds a wait or a later question that keeps no time, or a problem whose month changes. `later` is long after `now`. */
export function wrongTime(seen: Observation, notes: Notes, now: Turn, later: Turn): "wrong_time" | undefined {
  const { spec, event, previous, before, after } = seen;
  const [was, arrival] =
    event.type === "time" ? [before.turn.state, previous.arrival] : [after.turn.state, notes.arrival];
  const node = spec.flow.nodes.get(was.current_node);
  const elapsed = after.now - (arrival?.at ?? 0);
  const hasMoved = ({ state }: Turn) => String(state.path) !== String(was.path);
  const asks = ({ offers = [] }: Turn) => offers.some(({ kind }) => kind === "feedback");
  if (node?.kind === "wait" && was.status === "waiting") {
    const isEarly = elapsed < node.duration && hasMoved(now);
    if (isEarly || (later.state.status === "waiting" && !hasMoved(later))) return "wrong_time";
  }
  if (node?.feedbackAfter !== undefined && was.status === "completed" && !was.result) {
    // An earlier problem's question may be due by now.
    const isEarly = elapsed < node.feedbackAfter && notes.earlier.length === 0 && asks(now);
    const isOwed = later.state.status === "completed" && later.state.product_ids.length > 0 && !later.state.emergency;
    if (isEarly || (isOwed && !asks(later))) return "wrong_time";
  }
  const isMonthSupplied = spec.flow.fields.get("month")?.supplied;
  const isBegun = Object.keys(later.state.facts).some((field) => spec.flow.fields.get(field)?.keep !== true);
  const isNewMonth = valueIn(later.state.facts, "month") !== valueIn(was.facts, "month");
  return isMonthSupplied && isBegun && isNewMonth && !hasMoved(later) ? "wrong_time" : undefined;
}
