import { isGone } from "#engine";
import type { Session } from "#store";
import type { Tenant } from "./tenant.ts";
import type { Turns } from "./turns.ts";

/** The session, after a turn that takes back any product of its that has been recalled or has sold out. */
export async function withoutGone(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  const shown = session.head.snapshot.product_ids;
  const context = shown.length > 0 && (await turns.context(tenant, session));
  if (!context || !shown.some((id) => isGone(context, id))) return session;
  const pending = {
    // The same for every tab and server that notices, so that the customer is told once.
    messageId: `shelf\n${session.last.turn}`,
    input: { staff: { action: "shelf", by: "shelf" } },
    event: { type: "shelf" },
    began: turns.ports.now(),
  } as const;
  return (await turns.commit(tenant, context, session, pending)).session;
}
