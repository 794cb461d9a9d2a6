import type { Emergency, Route, Snapshot, Stepped } from "#protocol";
import type { Applied } from "../facts/apply-event.ts";
import type { BotEvent } from "../facts/bot-event.ts";
import type { Confirmation } from "../facts/doubts.ts";
import type { Sorted } from "../facts/problems.ts";
import type { Context } from "../flow/knowledge.ts";
import type { Standing } from "../position/locate.ts";
import type { Wording } from "./wording.ts";

/** A turn whose facts are applied and whose position is found, before anything is said. */
export interface Moment extends Pick<Sorted, "deferred" | "opens"> {
  readonly context: Context;
  readonly wording: Wording;
  readonly before: Snapshot;
  /** With this turn's facts, problem and emergencies. What was said and advised is still that of `before`. */
  readonly now: Snapshot;
  readonly event: BotEvent;
  /** The route that the customer chose. */
  readonly asked: Route;
  readonly applied: Applied;
  readonly standing: Standing;
  readonly confirming: Confirmation | undefined;
  /** The emergencies that this turn doubted or raised. */
  readonly opened: readonly Emergency[];
  /** It opens the conversation, even if words among its answers have made a reading of it. */
  readonly isStart: boolean;
  /** Some of its words were not read. */
  readonly isUnread: boolean;
}

export type Reply = Omit<Stepped, "state" | "rules">;
