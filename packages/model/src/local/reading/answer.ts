import type { Route, Update } from "#engine";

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

/** The likeliest answer and its probability. */
export function likeliest<A extends string>(odds: Readonly<Record<A, number>>): [A, number] {
  return (Object.entries(odds) as [A, number][]).reduce((best, entry) => (entry[1] > best[1] ? entry : best));
}
