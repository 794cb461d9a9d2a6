import type { Route, Update } from "#protocol";

/** A reading before it is validated, in the form that a hosted model writes. */
export interface Candidate {
  readonly route: Route;
  readonly updates: readonly Update[];
  readonly faq_id?: string | null;
  readonly product_id?: string | null;
}

/** What the message says to the question on the screen. */
export interface Answer {
  readonly updates: readonly Update[];
  /** The probability that it asks something instead; undefined when the field's prompt cannot tell. */
  readonly asks?: number;
}
