import type { Tenant } from "#conversation";
import type { WebhookEvent } from "#protocol";
import type { Marker, Session } from "#store";
import { deliver } from "./deliver.ts";
import type { WorkerPorts } from "./ports.ts";

/** Sends the webhook of a marked hand-off, or of an approval that is wanted. It needs no index, so staff are called while the database is down. */
export async function announceHandoff(
  ports: WorkerPorts,
  { name, settings }: Tenant,
  session: Session,
  marker: Marker,
): Promise<Date | null> {
  const turn = session.turn(marker.turn);
  // Without the effect, the marker is that of a write which lost its race.
  const handoff = turn?.effects.findLast(({ type }) => type !== "task");
  if (!turn || !handoff || !settings.webhook) return null;
  const event: WebhookEvent = {
    format: 1,
    id: `${marker.id}-handoff-${turn.turn}`,
    type: handoff.type === "approval" ? "approval" : "handoff",
    at: turn.at,
    tenant: name,
    session_id: marker.id,
    turn: turn.turn,
    reason: handoff.reason,
    urgent: handoff.urgent,
    current_node: turn.envelope.current_node,
    flow_version: turn.envelope.flow_version,
  };
  return deliver(ports, settings.webhook, `handoff-${turn.turn}`, event);
}
