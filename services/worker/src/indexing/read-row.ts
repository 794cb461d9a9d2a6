import { readReviews, readSeen } from "#conversation";
import type { IndexSettings } from "#protocol";
import { indexSettingsOf, type Session, UnreadableDocument } from "#store";
import { flowOf, type IndexPorts } from "../ports.ts";
import { rowOf } from "./row-of.ts";

/** Reads all that a session's row needs, and gives a function that builds the row with no further request. */
export function rowReader(ports: IndexPorts) {
  const { objects, sessions, log } = ports;
  const byTenant = new Map<string, Promise<IndexSettings>>();
  return async (tenant: string, id: string, session: Session, skipReviews = false) => {
    if (session.head.tenant !== tenant || session.head.id !== id)
      throw new UnreadableDocument(`Session ${id} of "${tenant}" is a copy of another.`);
    // A hand-off must reach the inbox, whatever else of its session is lost.
    const optional = <T>(reading: Promise<T>, what: string) =>
      reading.catch((error) => {
        if (!(error instanceof UnreadableDocument)) throw error;
        log.error({ tenant, session_id: id }, `a session is indexed without its damaged ${what}`);
        return undefined;
      });
    const reviews = skipReviews ? [] : await optional(readReviews(sessions, tenant, id), "review");
    const sales = skipReviews ? [] : await optional(sessions.of(tenant, id, "sales").all(), "sale");
    const flow = await optional(flowOf(ports, session), "version");
    const seen = skipReviews ? null : await optional(readSeen(sessions, session), "reading");
    const thread =
      skipReviews || !session.head.channel ? null : await optional(sessions.thread(tenant, id).get(), "thread");
    if (!byTenant.has(tenant)) byTenant.set(tenant, indexSettingsOf(objects, tenant));
    const settings = await optional(byTenant.get(tenant) as Promise<IndexSettings>, "filing");
    return () =>
      rowOf(
        session,
        flow,
        { reviews: reviews ?? [], sales: sales ?? [], seen, undelivered: thread?.undelivered },
        settings,
      );
  };
}
