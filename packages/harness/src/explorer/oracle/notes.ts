import type { Answers, Breach, Facts } from "#protocol";
import type { ChatState, EventResult } from "../in-memory-chat.ts";
import type { Spec } from "./spec.ts";

export type Violation = Pick<Breach, "kind" | "product">;

/** A card, or an FAQ's directions. */
export interface Advice {
  readonly product: string;
  /** Counted from 0. */
  readonly problem: number;
  readonly isCard: boolean;
}

export interface ProblemNotes {
  readonly facts: Facts;
  /** What the customer has said and not taken back, whether or not the conversation took it in. */
  readonly said: Facts;
  readonly doubts: Facts;
  /** Of a problem that has ended. */
  readonly outcomes?: Facts;
}

/** An `unclear` emergency may rightly be open or ended, so nothing is asserted of it. */
export type EmergencyState = "doubted" | "raised" | "unclear";

/** The oracle's own record of a conversation. Whatever it cannot be sure of, it forgets. */
export interface Notes extends ProblemNotes {
  readonly earlier: readonly ProblemNotes[];
  readonly emergencies: Readonly<Record<string, EmergencyState>>;
  /** Staff have been told of unread words, and have not resolved since. */
  readonly unreadTold: boolean;
  /** Whether any advice has been given, and what of it stood when the chat was last looked at. */
  readonly advised: boolean;
  readonly standing: readonly Advice[];
  /** Products have come back on offer, or lost a rival, and may push others off a selector at any turn. */
  readonly productsAreBack: boolean;
  /** In a flow that waits or asks later, every card that there has been, with the facts when it last stood. */
  readonly shown: readonly (Advice & { readonly facts: Facts })[];
  /** The path to the table that is asking, and the signs that it has asked. */
  readonly signs?: { readonly place: string; readonly asked: readonly string[] } | undefined;
  /** In a flow that uses time, where the conversation stands and when it got there. */
  readonly arrival?: { readonly place: string; readonly at: number } | undefined;
  /** How many have been asked for since the last stop, and the times of those that would be sent. */
  readonly reminders: { readonly wanted: number; readonly due: readonly number[] };
  /** Each problem and ending whose later question has been answered. */
  readonly rated: readonly string[];
}

/** Some of the notes after an event, and the promise that it broke. */
export type Checked<Key extends keyof Notes> = Pick<Notes, Key> & { readonly violation?: Breach["kind"] | undefined };

export interface Statement {
  readonly values: Answers;
  readonly certain: boolean;
  /** The bot must take all that is meant for it. Of words for staff or in a box, it takes only a danger. */
  readonly direct: boolean;
}

/** One event, as each of the oracle's checks is given it. */
export interface Observation extends EventResult, Statement {
  readonly spec: Spec;
  readonly before: ChatState;
  readonly previous: Notes;
  /** Whether the inbox lists the conversation after the event. */
  readonly isListed: () => boolean;
}

export const NO_NOTES: Notes = {
  ...{ facts: {}, said: {}, doubts: {} },
  ...{ earlier: [], emergencies: {}, unreadTold: false, advised: false, standing: [], productsAreBack: false },
  ...{ shown: [], reminders: { wanted: 0, due: [] }, rated: [] },
};
