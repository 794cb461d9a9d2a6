import { earlierProducts, isGone, isRecalled } from "#engine";
import type { SessionHead } from "#protocol";
import type { Session } from "#store";
import type { Tenant } from "./tenant.ts";
import type { Turns } from "./turns.ts";

export async function showsGone(turns: Turns, tenant: Tenant, head: SessionHead): Promise<boolean> {
  const [shown, earlier] = [head.snapshot.product_ids, earlierProducts(head.snapshot)];
  const context = shown.length + earlier.length > 0 && (await turns.context(tenant, { head }));
  return (
    context && (shown.some((id) => isGone(context, id)) || [...shown, ...earlier].some((id) => isRecalled(context, id)))
  );
}

/** The session, after a turn that takes back any product of its that has been recalled or has sold out. */
export async function withoutGone(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  if (!(await showsGone(turns, tenant, session.head))) return session;
  const context = await turns.context(tenant, session);
  const pending = {
    // The same for every tab and server that notices, so that the customer is told once.
    messageId: `shelf\n${session.last.turn}`,
    input: { staff: { action: "shelf", by: "shelf" } },
    event: { type: "shelf" },
    began: turns.ports.now(),
  } as const;
  return (await turns.commit(tenant, context, session, pending)).session;
}
