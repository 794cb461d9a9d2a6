import { periodOf, readerOf } from "#analytics";
import { dayIn } from "#flow";
import { LEAD_OPERATIONS as OPERATIONS, type PeriodQuery } from "#protocol";
import { indexRebuilding, indexState } from "../index-state.ts";
import { refuseBadCursor } from "../refuse-bad-cursor.ts";
import { route, type Scope } from "../route.ts";
import { leadsFile } from "./leads-file.ts";
import { readLeads } from "./read-leads.ts";

function daysOf({ ports, tenant, query }: Scope & { query: PeriodQuery }) {
  const { from, to } = periodOf(query, dayIn(ports.now(), tenant.settings.hours.zone));
  return { from, to };
}

export const LEAD_ROUTES = [
  route({
    operation: OPERATIONS.listLeads,
    role: "owner",
    log: (call, { items }) => ({ detail: { ...daysOf(call), leads: items.length } }),
    async handle(call) {
      const { ports, tenant, query } = call;
      const state = await indexState(ports, tenant.name);
      const { language } = await readerOf(ports, tenant, query.language);
      const page = await readLeads(ports, tenant, { ...query, period: daysOf(call), language }).catch(refuseBadCursor);
      return state === "ok" ? page : { ...page, lagging: true as const };
    },
  }),
  route({
    operation: OPERATIONS.exportLeads,
    role: "owner",
    log: (call) => ({ detail: daysOf(call) }),
    async handle(call) {
      const { ports, tenant, query } = call;
      if (!(await ports.index.state()).built) throw indexRebuilding();
      return leadsFile(ports, tenant, daysOf(call), await readerOf(ports, tenant, query.language));
    },
  }),
];
