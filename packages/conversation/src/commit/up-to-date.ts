import type { Session } from "#store";
import type { Tenant } from "../tenants/tenant.ts";
import { withdrawOutdatedAdvice } from "./recall.ts";
import { passTime } from "./time.ts";
import type { Turns } from "./turns.ts";

/** Adds the turns that are owed before a customer reads a session: a withdrawal of advice, and then time passing. */
export async function bringUpToDate(turns: Turns, tenant: Tenant, session: Session): Promise<Session> {
  return passTime(turns, tenant, await withdrawOutdatedAdvice(turns, tenant, session));
}
