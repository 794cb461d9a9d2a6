import type { Value } from "./facts.ts";

export const ROUTES = [
  "diagnose",
  "faq",
  "handoff",
  "restart",
  "back",
  "correct",
  "explain",
  "smalltalk",
  "off_topic",
] as const;

/** `correct` is "that was wrong" with no field named. */
export type Route = (typeof ROUTES)[number];

export interface Update {
  readonly field: string;
  /** `null` forgets. For a list, the items to add or remove; `[]` is "none of these". */
  readonly value: Value | null;
  readonly quote: string;
  /** An uncertain update is offered for one tap, not applied. */
  readonly certain: boolean;
  readonly remove?: boolean;
}

/** What a typed message means, once validated. It is stored with its turn. */
export interface Reading {
  readonly route: Route;
  readonly updates: readonly Update[];
  /** Number and text fields whose value was understood but lies outside the field; the customer is told what fits. */
  readonly refused: readonly string[];
  readonly faq_id: string | null;
  readonly product_id: string | null;
}
