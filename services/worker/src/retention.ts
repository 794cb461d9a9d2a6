import type { WorkerPorts } from "./ports.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const PAGE = 200;

/** Erases sessions that have been idle for longer than their tenant's `retention_days`. */
export async function expireSessions(
  { tenants, index, sessions, writer, log, now }: WorkerPorts,
  signal?: AbortSignal,
): Promise<void> {
  for (const tenant of tenants()) {
    const days = tenant.settings.retentionDays;
    if (days === undefined) continue;
    const cutoff = new Date(now().getTime() - days * DAY_MS).toISOString();
    for (let erased = PAGE; erased === PAGE && !signal?.aborted; ) {
      const gone = [];
      for (const id of await index.idleSince(tenant.name, cutoff, PAGE)) {
        // The index may lag, so the session itself has the last word.
        const session = await sessions.load(tenant.name, id);
        if (session && session.last.at >= cutoff) continue;
        if (session) await writer.erase(tenant, id);
        gone.push({ tenant: tenant.name, session_id: id });
      }
      erased = gone.length;
      if (erased === 0) break;
      await index.erase(gone);
      log.info({ tenant: tenant.name, erased }, "sessions expired");
    }
  }
  await index.dropExpiredCounters(now());
}
