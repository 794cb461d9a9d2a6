import { hash } from "node:crypto";
import { sql } from "kysely";
import type { Backend } from "./backend.ts";
import { counterPrefixOf, deleteTenantRows } from "./delete-tenant-rows.ts";
import { readFigures } from "./figures.ts";
import { listLeads, parseLeadCursor } from "./list-leads.ts";
import { listSessions, parseCursor } from "./list-sessions.ts";
import { readUnanswered } from "./read-unanswered.ts";
import { ensureSchema, startGeneration } from "./schema.ts";
import { IndexUnavailable, type SessionIndex } from "./session-index.ts";
import { fromRow, PRIORITIES } from "./session-rows.ts";
import { storable } from "./storable.ts";
import { writeSessions } from "./write-sessions.ts";

export function sqlIndex(backend: Backend): SessionIndex {
  const { db } = backend;
  const underWay = new Set<Promise<unknown>>();
  let checked = false;
  let closed: Promise<void> | undefined;

  async function withTables<T>(query: () => Promise<T>): Promise<T> {
    try {
      if (!checked) await ensureSchema(backend);
      checked = true;
      return await query();
    } catch (error) {
      checked = false;
      if (!backend.isMissingTable(error)) throw error;
      await ensureSchema(backend);
      return query();
    }
  }

  const run = <T>(query: () => Promise<T>) => tracked(() => backend.schedule(() => withTables(query)));

  async function tracked<T>(work: () => Promise<T>): Promise<T> {
    if (closed) throw new IndexUnavailable("The index is closed.");
    const result = work();
    underWay.add(result);
    try {
      return await result;
    } catch (error) {
      // No `cause`: a driver's error can quote the URL or a row, and causes get logged.
      throw new IndexUnavailable(backend.explain(error));
    } finally {
      underWay.delete(result);
    }
  }

  const sessionsOf = (tenant: string) =>
    db.selectFrom("senda_sessions").where("tenant", "=", storable(tenant)).where("erased", "=", 0);

  const oldest = (tenant: string, time: string, limit: number) =>
    sessionsOf(tenant)
      .where("updated_at", "<", time)
      .select(["session_id", "updated_at"])
      .orderBy("updated_at")
      .orderBy("session_id")
      .limit(limit);

  return {
    put: (sessions) => run(() => writeSessions(backend, sessions)),

    async erase(sessions) {
      const blanks = sessions.map(({ tenant, session_id }) => ({ tenant, session_id, erased: true as const }));
      await run(() => writeSessions(backend, blanks));
    },

    deleteSomeOf: (tenant) => run(() => deleteTenantRows(backend, tenant)),

    async scrub(erased = "sessions") {
      await run(async () => {});
      return tracked(() => backend.scrub(erased));
    },

    async latest() {
      const query = db.selectFrom("senda_state").select("latest");
      return JSON.parse((await run(() => query.executeTakeFirst()))?.latest ?? "null");
    },

    async get({ tenant, session_id }) {
      const query = sessionsOf(tenant).where("session_id", "=", storable(session_id)).selectAll();
      const row = await run(() => query.executeTakeFirst());
      return row ? fromRow(row) : null;
    },

    async list(query) {
      const after = query.cursor ? parseCursor(query.cursor) : undefined;
      return run(() => backend.withTimeout((db) => listSessions(db, query, after)));
    },

    async assignees(tenant) {
      const held = sessionsOf(tenant).where(sql<boolean>`assignee is not null`);
      const rows = await run(() => held.select("assignee").distinct().execute());
      return rows.map((row) => row.assignee as string);
    },

    async idleSince(tenant, time, limit, now) {
      const isFree = sql<boolean>`(kept_until is null or kept_until <= ${now})`;
      const idle = now === undefined ? oldest(tenant, time, limit) : oldest(tenant, time, limit).where(isFree);
      // Rows are kept by time only within a priority.
      const read = (priority: number) => idle.where("priority", "=", priority).execute();
      const rows = (await run(() => Promise.all(PRIORITIES.map(read)))).flat();
      const order = (row: (typeof rows)[number]) => `${row.updated_at}${row.session_id}`;
      rows.sort((a, b) => (order(a) < order(b) ? -1 : 1));
      return rows.slice(0, limit).map((row) => row.session_id as string);
    },

    async dueForReview(tenant, idleBefore, limit) {
      const rows = await run(() => oldest(tenant, idleBefore, limit).where(sql<boolean>`review_due = 1`).execute());
      return rows.map((row) => row.session_id as string);
    },

    figures: (query) => run(() => backend.withTimeout((db) => readFigures(db, query))),

    async leads(query) {
      const after = query.cursor ? parseLeadCursor(query.cursor) : undefined;
      return run(() => backend.withTimeout((db) => listLeads(db, query, after)));
    },

    unanswered: (tenant, sessions) => run(() => backend.withTimeout((db) => readUnanswered(db, tenant, sessions))),

    state: () => run(() => ensureSchema(backend)),

    async markBuilt(generation) {
      await run(() => db.updateTable("senda_state").set({ built: 1 }).where("generation", "=", generation).execute());
    },

    reset: () =>
      run(() =>
        backend.exclusively(async (transaction) => {
          // What was erased stays so, or a late write could bring it back during the rebuild.
          await transaction.deleteFrom("senda_sessions").where("erased", "=", 0).execute();
          await transaction.deleteFrom("senda_terms").execute();
          await transaction.deleteFrom("senda_totals").execute();
          await startGeneration(transaction);
        }),
      ),

    async count(key, expires, tenant) {
      // A digest fits a database key whatever its length, and does not spell out a customer's address.
      const digest = (tenant === undefined ? "" : counterPrefixOf(tenant)) + hash("sha256", key, "base64url");
      const query = db
        .insertInto("senda_counters")
        .values({ key: digest, value: 1, expires: expires.toISOString() })
        .onConflict((on) => on.column("key").doUpdateSet((eb) => ({ value: eb("senda_counters.value", "+", 1) })))
        .returning("value");
      return (await run(() => query.executeTakeFirstOrThrow())).value as number;
    },

    async dropExpiredCounters(now) {
      await run(() => db.deleteFrom("senda_counters").where("expires", "<=", now.toISOString()).execute());
    },

    close: () => (closed ??= Promise.allSettled(underWay).then(() => db.destroy())),
  };
}
