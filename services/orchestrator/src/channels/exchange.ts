import { type ChannelFault, Scene } from "#channel";
import { type Context, Wording } from "#engine";
import { siteOf } from "#flow";
import type { Session } from "#store";
import type { HeldThread } from "./held-thread.ts";
import type { Link } from "./ports.ts";

/** One spell of work on one conversation. */
export interface Exchange extends Link {
  readonly id: string;
  readonly thread: HeldThread;
  readonly context: Context;
  /** Is told how each request to the provider went. */
  readonly report: (fault?: ChannelFault) => void;
}

export function sceneOf({ context, channel, tenant }: Exchange, { head: { snapshot } }: Session): Scene {
  const wording = new Wording(context.version.flow, snapshot.language);
  return new Scene(wording, channel.form, snapshot.facts, siteOf(tenant.settings));
}
