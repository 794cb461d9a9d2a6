import { createHash } from "node:crypto";
import { IndexUnavailable, type SessionIndex } from "../session-index.ts";
import type { Backend } from "./backend.ts";
import { ensureSchema, startGeneration } from "./schema.ts";
import { fromRow, writeSessions } from "./session-rows.ts";
import { storable } from "./storable.ts";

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

  async function run<T>(query: () => Promise<T>): Promise<T> {
    if (closed) throw new IndexUnavailable("The index is closed.");
    const result = backend.schedule(() => withTables(query));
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

  return {
    put: (sessions) => run(() => writeSessions(backend, sessions)),

    erase(sessions) {
      const blanks = sessions.map(({ tenant, session_id }) => ({ tenant, session_id, erased: true as const }));
      return run(() => writeSessions(backend, blanks));
    },

    async get({ tenant, session_id }) {
      const query = sessionsOf(tenant).where("session_id", "=", storable(session_id)).selectAll();
      const row = await run(() => query.executeTakeFirst());
      return row ? fromRow(row) : null;
    },

    async idleSince(tenant, time, limit) {
      const query = sessionsOf(tenant).where("updated_at", "<", time).orderBy("updated_at").orderBy("session_id");
      const rows = await run(() => query.select("session_id").limit(limit).execute());
      return rows.map((row) => row.session_id as string);
    },

    state: () => run(() => ensureSchema(backend)),

    async markBuilt(generation) {
      await run(() => db.updateTable("senda_state").set({ built: 1 }).where("generation", "=", generation).execute());
    },

    reset: () =>
      run(() =>
        backend.exclusively(async (transaction) => {
          // What was erased stays so, or a late write could bring it back during the rebuild.
          await transaction.deleteFrom("senda_sessions").where("erased", "=", 0).execute();
          await startGeneration(transaction);
        }),
      ),

    async count(key, expires) {
      // A digest fits a database key whatever its length, and does not spell out a customer's address.
      const digest = createHash("sha256").update(key).digest("base64url");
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
