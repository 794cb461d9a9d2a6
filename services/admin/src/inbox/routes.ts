import { setImmediate } from "node:timers/promises";
import { dayIn } from "#flow";
import { ADMIN_OPERATIONS as OPERATIONS, type SessionList } from "#protocol";
import { indexSettingsOf, type ListQuery } from "#store";
import { indexState } from "../index-state.ts";
import type { AdminPorts } from "../ports.ts";
import { refuseBadCursor } from "../refuse-bad-cursor.ts";
import { route } from "../route.ts";
import { detailOf } from "./detail.ts";
import { exportMany, exportOne } from "./export.ts";
import { momentOf } from "./moment-of.ts";
import { findSession, logSession, noSession, openSession, requireSession } from "./open-session.ts";

/** A search for words needs the tenant's key, by which masked words are indexed. */
async function indexQuery<Filter extends { q?: string }>(ports: AdminPorts, tenant: string, filter: Filter) {
  const key = filter.q ? (await indexSettingsOf(ports.objects, tenant)).key : undefined;
  return { ...filter, ...(await momentOf(ports, tenant)), tenant, key };
}

/** The ids come first, so that a session which moves in the list while the file is written is in it once. */
async function idsOf({ index }: AdminPorts, filter: Omit<ListQuery, "limit">): Promise<Set<string>> {
  const ids = new Set<string>();
  let cursor: string | undefined;
  do {
    const page: SessionList = await index.list({ ...filter, cursor, limit: 200 });
    for (const { session_id } of page.items) ids.add(session_id);
    cursor = page.next_cursor ?? undefined;
    await setImmediate();
  } while (cursor);
  return ids;
}

export const INBOX_ROUTES = [
  route({
    operation: OPERATIONS.listSessions,
    role: "ops",
    log: false,
    async handle({ ports, tenant, query }) {
      // Asked before the list, since the index may catch up in between. The list must work while the store is down.
      const state = await indexState(ports, tenant.name).catch(() => "ok");
      const page = await ports.index.list(await indexQuery(ports, tenant.name, query)).catch(refuseBadCursor);
      return state === "ok" ? page : { ...page, lagging: true as const };
    },
  }),
  route({
    operation: OPERATIONS.readSession,
    role: "ops",
    log: false,
    handle: async (call) => detailOf(call, await openSession(call), call.query.language),
  }),
  route({
    operation: OPERATIONS.reviewSession,
    role: "ops",
    log: logSession,
    async handle(call) {
      await requireSession(call);
      return call.ports.review(call.tenant, call.params.id);
    },
  }),
  route({
    operation: OPERATIONS.deleteSession,
    role: "ops",
    log: logSession,
    async handle({ ports, tenant, params }) {
      if (!(await ports.sessions.loadHead(tenant.name, params.id))) throw noSession();
      await ports.writer.erase(tenant, params.id);
      // So that the next list lacks it. If the index is down, the worker does this from the marker.
      await ports.index.erase([{ tenant: tenant.name, session_id: params.id }]).catch(() => {});
      await ports.markers.clearSetAside("index", { tenant: tenant.name, id: params.id }).catch(() => {});
    },
  }),
  route({
    operation: OPERATIONS.exportSession,
    role: "ops",
    log: ({ params, query }) => ({ target: params.id, detail: { format: query.format } }),
    handle: async (call) => exportOne(await openSession(call), call.query.format, call.tenant.settings.hours.zone),
  }),
  route({
    operation: OPERATIONS.exportSessions,
    role: "ops",
    // What was searched for may be a customer's words.
    log: ({ query: { q, node, ...filter } }) => ({ detail: { ...filter, filtered: Boolean(q ?? node) } }),
    async handle({ ports, tenant: { name: tenant, settings }, query: { format, ...filter } }) {
      const ids = await idsOf(ports, await indexQuery(ports, tenant, filter));
      // The index may lack a damaged session, and then nothing tells whether the filter would take it.
      for (const { id, work, tenant: owner } of await ports.markers.listSetAside())
        if (owner === tenant && work === "index" && !(await ports.index.get({ tenant, session_id: id }))) ids.add(id);
      const open = (id: string) => findSession(ports, tenant, id);
      const { zone } = settings.hours;
      return exportMany(`${tenant}-sessions-${dayIn(ports.now(), zone)}`, ids, open, format, zone);
    },
  }),
];
