import { isTimeTurn, type StoredTurn } from "#protocol";
import type { Session } from "#store";
import { callsStaff } from "./attention.ts";
import type { Standing } from "./standing.ts";

/** What the index, the console and an export all say of a session. */
export function overviewOf(
  { head, last }: Session,
  turns: readonly StoredTurn[],
  { history: _, ...standing }: Standing,
) {
  return {
    session_id: head.id,
    status: last.status,
    ...standing,
    generated: head.generated ?? false,
    channel: head.channel ?? ("web" as const),
    current_node: last.envelope.current_node,
    handoff_reason: last.handoff_reason,
    language: head.snapshot.language,
    flow_version: head.flow_version,
    turn: last.turn,
    created_at: head.created_at,
    // Time passing is nobody's activity, unless the flow then calls for staff.
    updated_at: (turns.findLast((turn) => !isTimeTurn(turn) || callsStaff(turn)) ?? last).at,
  };
}
