import type { Answers, Facts } from "./facts.ts";
import type { Version } from "./knowledge.ts";
import type { Reading } from "./reading.ts";
import type { Evidence, Settled, TaskResult } from "./tasks.ts";
import type { Text } from "./text.ts";

/** All that a conversation remembers. Its position is not here: that follows from the facts. */
export interface Snapshot {
  readonly language: string;
  readonly facts: Facts;
  /** For each turn that changed facts, oldest first, the answers that take it back. */
  readonly undo: readonly Answers[];
  /** Values read with doubt, waiting for a tap. */
  readonly doubts: Facts;
  readonly misses: number;
  /** The keys of the lines that are on the customer's screen and still hold. */
  readonly said: readonly string[];
  readonly product_ids: readonly string[];
  /** The reason of a hand-off that the walk did not make, until the customer carries on. */
  readonly aside: string | null;
  /** Set by any hand-off, and cleared by staff alone. */
  readonly needs_human: boolean;
  /** One of those hand-offs was an emergency. */
  readonly urgent: boolean;
  /** Staff have taken over, and the bot is silent. */
  readonly with_staff: boolean;
  /** Holds a message that no model read. */
  readonly unread: boolean;
  /** By node, the `approve`, `call` and `assess` steps whose results stand. */
  readonly results?: Readonly<Record<string, Settled>> | undefined;
  readonly evidence?: Readonly<Record<string, Evidence>> | undefined;
}

export function emptySnapshot(language: string): Snapshot {
  return {
    language,
    facts: {},
    undo: [],
    doubts: {},
    misses: 0,
    said: [],
    product_ids: [],
    aside: null,
    needs_human: false,
    urgent: false,
    with_staff: false,
    unread: false,
  };
}

export type Action = "back" | "restart" | "handoff" | "retry";

export type StaffAction = "takeover" | "reply" | "handback" | "resolve";

export type Event =
  | { readonly type: "start"; readonly answers: Answers }
  | { readonly type: "answers"; readonly answers: Answers }
  | { readonly type: "action"; readonly action: Action }
  | { readonly type: "reading"; readonly reading: Reading }
  | { readonly type: "unread" }
  /** Words typed while staff had the conversation, which no model reads. */
  | { readonly type: "to_staff" }
  | { readonly type: "result"; readonly result: TaskResult }
  | { readonly type: "staff"; readonly action: StaffAction; readonly text?: string | undefined };

/** What a conversation runs on. */
export interface Stage {
  /** The version that the conversation began with. */
  readonly version: Version;
  /** The version that is published now, which the product gate also obeys. */
  readonly live: Version;
  readonly emergencyText?: Text | undefined;
}

export interface Effect {
  /** `approval` tells staff that one is wanted. `task` has a `call` or an `assess` run. */
  readonly type: "handoff" | "approval" | "task";
  /** A hand-off's reason, else the node. */
  readonly reason: string;
  readonly urgent: boolean;
}
