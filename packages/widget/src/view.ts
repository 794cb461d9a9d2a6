import type { Profile, Turn } from "#protocol";
import type { Outgoing } from "./bookmark.ts";
import type { Trouble } from "./trouble.ts";

/** All that the page draws. */
export interface View {
  readonly profile?: Profile;
  /** The profile was asked for in vain. */
  readonly anonymous?: boolean;
  /** The latest turn, with every message so far. */
  readonly transcript?: Turn;
  /** Where the latest turn begins among those messages. Undefined for a transcript that was only loaded. */
  readonly newFrom?: number;
  /** How many of them the customer has had before them. */
  readonly read?: number;
  readonly outgoing?: Outgoing;
  readonly trouble?: Trouble;
  /** A request is under way. */
  readonly waiting: boolean;
  /** What is in the one text box, whichever question it stands under. */
  readonly draft: string;
}

/** Changes when a message of the customer's is stored, and not when someone else speaks. */
export const lastSaid = ({ transcript }: View) => transcript?.messages.findLastIndex(({ role }) => role === "customer");

/** The messages of staff that the customer has not had before them. */
export const unread = (view: View) =>
  view.transcript?.messages.slice(Math.max(view.read ?? 0, lastSaid(view) ?? 0)).filter(({ role }) => role === "staff")
    .length ?? 0;

/** Whether a person has the conversation, or has been called to it. */
export const isWithPerson = ({ state }: Turn) =>
  state.status === "with_staff" || (state.status === "handed_off" && !state.resolved);
