import type { Tenant } from "#conversation";
import { boundsOf } from "#flow";
import type { LeadList } from "#protocol";
import { StoreUnavailable } from "#store";
import type { AdminPorts } from "../ports.ts";
import { readLead } from "./read-lead.ts";

/** Sessions read at once: enough to hide a remote store's latency. */
const READS = 10;

export interface LeadsPage {
  readonly period: { readonly from: string; readonly to: string };
  readonly language: string;
  readonly limit: number;
  readonly cursor?: string;
}

/** One page. A session that cannot be read is named, and the rest go on. */
export async function readLeads(ports: AdminPorts, tenant: Tenant, page: LeadsPage): Promise<LeadList> {
  const { period, language, limit, cursor } = page;
  const bounds = boundsOf(period, tenant.settings.hours.zone);
  const { ids, next_cursor } = await ports.index.leads({ tenant: tenant.name, ...bounds, limit, cursor });
  const items: LeadList["items"] = [];
  const damaged: string[] = [];
  const read = (id: string) =>
    readLead(ports, tenant, id, language).catch((error) => {
      if (error instanceof StoreUnavailable) throw error;
      damaged.push(id);
      return null;
    });
  for (let at = 0; at < ids.length; at += READS) {
    const leads = await Promise.all(ids.slice(at, at + READS).map(read));
    items.push(...leads.filter((lead) => lead !== null));
  }
  return { items, next_cursor, damaged };
}
