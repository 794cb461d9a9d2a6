import { readReviews, type Tenant } from "#conversation";
import type { StoredTurn, WebhookEvent } from "#protocol";
import type { Marker, Session } from "#store";
import { deliver } from "./deliver.ts";
import type { WorkerPorts } from "./ports.ts";

const REVIEW_LANDS_MS = 500;
const GRAVEST_FIRST = ["high", "medium", "low"];

const resolves = ({ input }: StoredTurn) => input.staff?.action === "resolve";
const handsOff = ({ effects }: StoredTurn) => effects.some(({ type }) => type === "handoff");

/** Sends the webhook of a review's flag. Staff are told once of a session's trouble, until they resolve it. */
export async function announceFlag(
  ports: WorkerPorts,
  { name: tenant, settings }: Tenant,
  session: Session,
  marker: Marker,
): Promise<Date | null> {
  if (!settings.webhook) return null;
  const { sessions, markers, now } = ports;
  const reviews = await readReviews(sessions, tenant, marker.id);
  const review = reviews.find(({ turn, needs_human }) => turn === marker.turn && needs_human);
  const turns = session.turns();
  const resolved = turns.slice(0, marker.turn + 1).findLastIndex(resolves);
  const name = `flag-${resolved + 1}`;
  // Once begun, a delivery is seen through, whatever has become of the session or of its review.
  const begun = await sessions.of(tenant, marker.id, "deliveries").at(name).get();
  if (begun) return deliver(ports, settings.webhook, name, begun.event);
  if (turns.slice(resolved + 1).some((turn) => resolves(turn) || handsOff(turn))) return null;
  if (!review) return markers.isAbandoned(marker) ? null : new Date(now().getTime() + REVIEW_LANDS_MS);

  const [gravest] = review.findings
    .filter(({ turn }) => turn > resolved)
    .sort((a, b) => GRAVEST_FIRST.indexOf(a.severity) - GRAVEST_FIRST.indexOf(b.severity));
  const { current_node, flow_version } = (turns[review.turn] ?? session.last).envelope;
  const event: WebhookEvent = {
    format: 1,
    id: `${marker.id}-${name}`,
    type: "needs_human",
    at: review.at,
    tenant,
    session_id: marker.id,
    turn: gravest?.turn ?? review.turn,
    reason: gravest?.kind ?? "review",
    urgent: false,
    current_node,
    flow_version,
  };
  return deliver(ports, settings.webhook, name, event);
}
