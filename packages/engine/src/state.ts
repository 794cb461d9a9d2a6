import type { Facts } from "./facts.ts";
import type { Place } from "./locate.ts";
import type { Message } from "./message.ts";
import type { Question } from "./question.ts";
import type { Route } from "./reading.ts";
import type { Effect, Snapshot, Stage } from "./snapshot.ts";

/** The meaning of a conversation, for clients and tests. */
export interface State {
  readonly status: "active" | "completed" | "handed_off" | "with_staff" | "waiting_approval";
  readonly current_node: string;
  readonly path: readonly string[];
  readonly facts: Facts;
  readonly outcomes: Facts;
  readonly product_ids: readonly string[];
  readonly handoff_reason: string | null;
  readonly flow_version: string;
}

export interface Stepped {
  readonly snapshot: Snapshot;
  readonly messages: readonly Message[];
  /** For the caller to run. */
  readonly effects: readonly Effect[];
  readonly question: Question | null;
  readonly state: State;
  /** The route that was followed, which is not the one read when a guard wins. */
  readonly route: Route;
}

export function stateOf(stage: Stage, place: Place, snapshot: Snapshot, question: Question | null): State {
  const handoff_reason = place.handoff ?? snapshot.aside;
  return {
    status: snapshot.with_staff ? "with_staff" : handoff_reason !== null ? "handed_off" : statusOf(place, question),
    current_node: place.node.id,
    path: place.stops.map(({ node }) => node.id),
    facts: snapshot.facts,
    outcomes: place.position.outcomes,
    product_ids: snapshot.product_ids,
    handoff_reason,
    flow_version: stage.version.id,
  };
}

function statusOf({ node, position }: Place, question: Question | null): State["status"] {
  if (question) return "active";
  if (position.stop !== "waiting") return "completed";
  return node.kind === "approve" ? "waiting_approval" : "active";
}
