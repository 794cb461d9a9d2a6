import { DateTime } from "luxon";
import { type Flow, fallingDue, usesTime } from "#engine";
import { TIME_INPUT, type Timing } from "#protocol";
import type { Session } from "#store";
import type { Tenant } from "../tenants/tenant.ts";
import type { Turns } from "./turns.ts";

/** What the engine is told of time, if the flow has any use for it. */
export function timingFor(flow: Flow, now: Date, zone = "UTC", remind_by?: Timing["remind_by"]): Timing | undefined {
  return usesTime(flow)
    ? { at: now.toISOString(), month: DateTime.fromJSDate(now, { zone }).month, remind_by }
    : undefined;
}

/** If a follow-up has fallen due, adds the turn that ends its wait or asks its question. */
export async function passTime(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  const { snapshot } = session.head;
  const [due] = snapshot.follow_ups ? fallingDue(await turns.context(tenant, session), snapshot) : [];
  if (!due) return session;
  // The same for every tab and server that notices, so that the customer is told once.
  const pending = { messageId: `time\n${session.last.turn}`, input: TIME_INPUT, began: turns.ports.now() };
  return (await turns.commit(tenant, session, pending)).session;
}
