import type { Effect, Emergency, Message, Route, Snapshot } from "#protocol";
import type { Phrase } from "../flow/phrases.ts";
import type { Line } from "./line.ts";
import type { Remarks } from "./routes.ts";

/** What is due in a turn. It depends on who has the conversation; `replyTo` makes the reply of it. */
export interface ReplyPlan {
  readonly route: Route;
  /** Complete but for `advice`. */
  readonly snapshot: Snapshot;
  /** The lines that the customer has not been told yet. */
  readonly newLines: readonly Line[];
  /** The emergencies whose text is said. */
  readonly emergencies: readonly Emergency[];
  readonly remarks?: Remarks;
  /** Confirms corrected answers, and tells of those that were not taken. */
  readonly acknowledgements?: readonly Message[];
  /** Said when there is nothing else to say or ask, so that a customer's message never goes unanswered. */
  readonly fallback?: Phrase;
  /** Calls for a person, and requests for approval. */
  readonly effects: readonly Effect[];
  /** Notices of what the customer left for staff. */
  readonly leftForStaff: readonly Effect[];
}
