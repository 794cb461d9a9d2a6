import type { Tenant } from "#conversation";
import { isDamage, LaterFormat } from "#store";
import type { WorkerPorts } from "../ports.ts";
import { idleSince, isKeptForReminder } from "../reminders/keeping.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const AT_ONCE = 25;

/** Erases the sessions that have been idle for their tenant's `retention_days`. */
export async function expireSessions(ports: WorkerPorts, signal: AbortSignal): Promise<void> {
  const faults: unknown[] = [];
  // One tenant's trouble must not keep another's sessions past their time.
  for (const tenant of ports.tenants()) await expireAll(ports, tenant, signal).catch((fault) => faults.push(fault));
  if (faults.length > 0) throw faults[0];
}

async function expireAll(ports: WorkerPorts, tenant: Tenant, signal: AbortSignal) {
  const { index, log, now } = ports;
  const days = tenant.settings.retentionDays;
  if (days === undefined) return;
  const cutoff = new Date(now().getTime() - days * DAY_MS).toISOString();
  const spared = new Set<string>();
  let erased = 0;
  while (!signal.aborted) {
    const found = await index.idleSince(tenant.name, cutoff, AT_ONCE + spared.size, now().toISOString());
    const idle = found.filter((id) => !spared.has(id));
    if (idle.length === 0) break;
    await Promise.all(idle.map(async (id) => (await expire(ports, tenant, id, cutoff)) || spared.add(id)));
    const gone = idle.filter((id) => !spared.has(id));
    await index.erase(gone.map((session_id) => ({ tenant: tenant.name, session_id })));
    erased += gone.length;
  }
  if (erased > 0) log.info({ tenant: tenant.name, erased }, "sessions expired");
}

/** True when the session is gone. */
async function expire(ports: WorkerPorts, tenant: Tenant, id: string, cutoff: string) {
  const { sessions, writer, log } = ports;
  try {
    // The index may lag, so the session itself decides. One that is too damaged to tell is erased.
    const session = await sessions
      .load(tenant.name, id)
      .catch((error) => (isDamage(error) ? undefined : Promise.reject(error)));
    if (session && (idleSince(session) >= cutoff || (await isKeptForReminder(ports, session)))) return false;
    if (session !== null) await writer.erase(tenant, id);
    return true;
  } catch (error) {
    if (error instanceof LaterFormat) {
      const entry = { tenant: tenant.name, session_id: id };
      log.error(entry, "a later release's session is past its retention, and was kept");
      return false;
    }
    // Another worker may have come first.
    if (!(await sessions.loadHead(tenant.name, id))) return true;
    throw error;
  }
}
