import { appOf, CHANNEL_MESSAGE } from "#conversation";
import type { Session } from "#store";
import { type ThreadScope, viewOf } from "./thread-scope.ts";

/** In place of a message's digest, it marks the record of a message that Senda did not send. */
const ECHO = "echo";

/** What the shop wrote in the provider's own app is a staff reply, which silences the bot, and has been sent already. */
export async function takeEcho(scope: ThreadScope, session: Session, id: string, words?: string): Promise<void> {
  const { ports, tenant, channel, thread } = scope;
  const text = words ?? viewOf(scope, session).label("attachment_other");
  const staff = { action: "reply", by: appOf(channel), text } as const;
  const { turn } = await ports.chat.turns.act(tenant, scope.id, { message_id: CHANNEL_MESSAGE + id, staff });
  const record = { id, state: "sent", turn, digest: ECHO, at: ports.now().getTime() } as const;
  // A conversation that a person began needs no greeting.
  thread.change(({ sent, next }) => ({ sent: [...sent, record], next: turn === 1 ? Math.max(next, 1) : next }));
}
