import type { Snapshot, Stepped } from "#protocol";
import type { Applied } from "../facts/apply-event.ts";
import type { BotEvent } from "../facts/bot-event.ts";
import type { Sorted } from "../facts/problems.ts";
import type { Context } from "../flow/knowledge.ts";
import type { Earlier } from "../position/cards.ts";
import type { Standing } from "../position/locate.ts";
import type { Rules } from "../rules.ts";
import type { Wording } from "./wording.ts";

/** A turn whose facts are applied and whose position is found. */
export interface Moment extends Pick<Sorted, "deferred" | "opens">, Pick<Earlier, "fallen"> {
  readonly context: Context;
  readonly rules: Rules;
  readonly wording: Wording;
  readonly before: Snapshot;
  readonly event: BotEvent;
  readonly applied: Applied;
  readonly standing: Standing;
}

export type Reply = Omit<Stepped, "state" | "rules">;
