import { hash } from "node:crypto";
import { sql } from "kysely";
import type { Backend } from "./backend.ts";
import { LAYOUT } from "./layout.ts";
import { storable } from "./storable.ts";

/** The rows in one transaction. A session's row is large, and lies in many indexes. */
const SLICES = [
  ["senda_sessions", 100],
  ["senda_terms", 1_000],
  ["senda_totals", 1_000],
] as const;

/** How the keys of a tenant's counters begin. */
export const counterPrefixOf = (tenant: string) => `${hash("sha256", tenant, "hex").slice(0, 16)}.`;

/** Deletes some of a tenant's rows. False once it had none left. */
export function deleteTenantRows(backend: Backend, name: string): Promise<boolean> {
  const tenant = storable(name);
  return backend.exclusively(async (db) => {
    const state = await db.selectFrom("senda_state").select("latest").executeTakeFirst();
    if (JSON.parse(state?.latest ?? "null")?.tenant === tenant)
      await db.updateTable("senda_state").set({ latest: null, latest_at: null }).execute();
    for (const [table, most] of SLICES) {
      const [from, key] = [sql.raw(table), sql.raw(LAYOUT[table].key.join())];
      const some = sql`select ${key} from ${from} where tenant = ${tenant} limit ${most}`;
      if ((await sql`delete from ${from} where (${key}) in (${some})`.execute(db)).numAffectedRows) return true;
    }
    await db
      .deleteFrom("senda_counters")
      .where("key", "like", `${counterPrefixOf(name)}%`)
      .execute();
    return false;
  });
}
