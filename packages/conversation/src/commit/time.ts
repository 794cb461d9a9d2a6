import { DateTime } from "luxon";
import { type Flow, usesTime } from "#engine";
import { type SessionHead, TIME_INPUT, type Timing } from "#protocol";
import type { Session } from "#store";
import type { Tenant } from "../tenants/tenant.ts";
import type { Turns } from "./turns.ts";

/** What the engine is told of time, if the flow has any use for it. */
export function timingFor(flow: Flow, now: Date, zone = "UTC", remind_by?: Timing["remind_by"]): Timing | undefined {
  return usesTime(flow)
    ? { at: now.toISOString(), month: DateTime.fromJSDate(now, { zone }).month, remind_by }
    : undefined;
}

/** In milliseconds, by the server's clock. Not positive when a turn is owed, and infinite when none will be. */
export function timeUntilDue(turns: Turns, { snapshot: { follow_ups = [] } }: SessionHead): number {
  const times = follow_ups.flatMap(({ is_due, due }) => (is_due ? [] : Date.parse(due)));
  return Math.min(...times) - turns.ports.now().getTime();
}

/** If a follow-up has fallen due, adds the turn that ends its wait or asks its question. */
export async function passTime(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  if (timeUntilDue(turns, session.head) > 0) return session;
  // The same for every tab and server that notices, so that the customer is told once.
  const pending = { messageId: `time\n${session.last.turn}`, input: TIME_INPUT, began: turns.ports.now() };
  return (await turns.commit(tenant, session, pending)).session;
}
