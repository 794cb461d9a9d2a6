import type { Answers, Event, Reading } from "#protocol";

/** What the bot has to deal with. */
export type BotEvent =
  | Exclude<Event, { type: "staff" }>
  /** Staff give the conversation back. */
  | { readonly type: "resume" }
  /** Words in a box set off a guard. `answers` is what is still taken of that message. */
  | { readonly type: "reading"; readonly reading: Reading; readonly answers: Answers };

export const isFromCustomer = ({ type }: BotEvent) => type !== "result" && type !== "resume" && type !== "shelf";
