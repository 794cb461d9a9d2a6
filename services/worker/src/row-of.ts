import type { IndexedSession, Session } from "#store";

export function rowOf({ head, last }: Session): IndexedSession {
  const { snapshot } = head;
  return {
    tenant: head.tenant,
    session_id: head.id,
    revision: last.turn,
    turn: last.turn,
    created_at: head.created_at,
    updated_at: last.at,
    language: snapshot.language,
    flow_version: head.flow_version,
    status: last.status,
    current_node: last.envelope.current_node,
    handoff_reason: last.handoff_reason,
    needs_human: snapshot.needs_human,
    urgent: snapshot.urgent,
  };
}
