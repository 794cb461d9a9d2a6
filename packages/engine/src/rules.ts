import type { BotEvent } from "./facts/bot-event.ts";

/** The decisions of `step` that have changed since a release. Each turn records the number that it ran under. */
export interface Rules {
  readonly number: number;
  /** What the bot takes it to mean when staff give the conversation back. */
  readonly handBack: BotEvent;
  /** Products are read as their `literal` selves. */
  readonly literalProducts: boolean;
  /** A reply takes over. Under staff, guards speak, cards are withdrawn and an approval is delivered. */
  readonly watchesUnderStaff: boolean;
  /** A guard in doubt withdraws the cards, and calls staff if it is an emergency. */
  readonly doubtAlarms: boolean;
  /** What is written at a hand-off or after a resolve goes to staff. A resolve ends a hand-off, and `back` one thing. */
  readonly followsUp: boolean;
  /** A finding that staff correct loses its quote. */
  readonly editDropsQuote: boolean;
  /** The customer is told when a product of an earlier problem no longer stands. */
  readonly watchesEarlier: boolean;
}

export const RULES: Rules = {
  number: 5,
  handBack: { type: "resume" },
  literalProducts: false,
  watchesUnderStaff: true,
  doubtAlarms: true,
  followsUp: true,
  editDropsQuote: true,
  watchesEarlier: true,
};

/** All old behaviour is here. Each entry is what differs from the one before it in this list, so the newest is first. */
const EARLIER: readonly Partial<Rules>[] = [
  // Only a whole transcript showed what had become of those.
  { number: 4, watchesEarlier: false },
  // The bot did nothing at all under staff, and a hand-off was only a flag.
  { number: 3, watchesUnderStaff: false, doubtAlarms: false, followsUp: false, editDropsQuote: false },
  // A column called `in_stock`, or `warnings` in another language, was the shop's own and had no effect.
  { number: 2, literalProducts: true },
  // Giving the conversation back also made a failed call again.
  { number: 1, handBack: { type: "action", action: "retry" } },
];

/** The rules that a stored turn ran under. One that names none ran under the first. Undefined for a later release's. */
export function rulesOf(number = 1): Rules | undefined {
  const rules: Rules = Object.assign({}, RULES, ...EARLIER.slice(0, Math.max(0, RULES.number - number)));
  return rules.number === number ? rules : undefined;
}
