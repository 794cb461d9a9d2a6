import type { Tenant } from "#conversation";
import { faultOf, repeat } from "#http";
import { expireSessions } from "#privacy";
import { type Marker, Outbox, type Session } from "#store";
import { Feeds } from "./feed/feeds.ts";
import { announceFlag } from "./flags.ts";
import { announceHandoff } from "./handoffs.ts";
import { buildIndex, fileInZone, indexPending } from "./indexing.ts";
import { mailReply } from "./mail/to-customer.ts";
import type { WorkerPorts } from "./ports.ts";
import { remind } from "./reminders.ts";
import { runTask } from "./tasks/run-task.ts";

type Handler = (ports: WorkerPorts, tenant: Tenant, session: Session, marker: Marker) => Promise<Date | null>;

/** What each kind of marker is owed. */
const DUTIES: [Marker["kind"], Handler][] = [
  ["handoff", announceHandoff],
  ["flag", announceFlag],
  ["task", runTask],
  ["remind", remind],
  ["reply", mailReply],
];

const AFTER_FAULT_MS = 2_000;
const UNKNOWN_TENANT_MS = 60_000;

/** Runs until `signal`, and resolves once the work under way is done. Any number of workers may run at once. */
export async function runWorker(ports: WorkerPorts, signal: AbortSignal): Promise<void> {
  // Asking the embedded store costs nothing; each listing of a bucket is a paid request.
  const pollMs = ports.objects.commitsTogether ? 200 : 1_000;
  const outboxes = DUTIES.map(([kind, handler]) => outboxOf(ports, kind, handler));
  const feeds = new Feeds(ports, signal);
  const filed = new WeakSet<object>();
  const loop = (job: string, everyMs: number, work: () => Promise<unknown>) =>
    repeat({ job, everyMs, log: ports.log, signal }, work);
  await Promise.all([
    loop("index", pollMs, () => indexPending(ports, signal)),
    loop("rebuild", 3_000, () => buildIndex(ports, signal)),
    loop("zones", 1_000, async () => {
      for (const { name, settings } of ports.tenants()) {
        // Only when its own settings change, or two servers that differ would undo each other's work for ever.
        if (!filed.has(settings)) await fileInZone(ports, name, settings.hours.zone, signal);
        filed.add(settings);
      }
    }),
    loop("retention", 30_000, () => dropExpired(ports, signal)),
    loop("feeds", 200, async () => feeds.poll()),
    loop("markers", pollMs, () => Promise.all(outboxes.map((outbox) => outbox.poll()))),
  ]);
  await Promise.all([...outboxes, feeds].map((each) => each.stop()));
}

function dropExpired(ports: WorkerPorts, signal?: AbortSignal): Promise<void> {
  const { writer, index, now } = ports;
  const tenants = ports.tenants().map((tenant) => ({
    name: tenant.name,
    settings: tenant.settings,
    erase: (id: string) => writer.erase(tenant, id),
  }));
  return expireSessions(ports, tenants, signal).finally(() => index.dropExpiredCounters(now()));
}

function outboxOf(ports: WorkerPorts, kind: Marker["kind"], handler: Handler): Outbox {
  return new Outbox(ports, {
    kind,
    atOnce: 8,
    async handle(session, marker) {
      // Nothing outside is told of a generated conversation: no webhook, mail, endpoint or model.
      if (session.head.generated) return null;
      const tenant = ports.tenants().find(({ name }) => name === marker.tenant);
      return tenant ? handler(ports, tenant, session, marker) : new Date(ports.now().getTime() + UNKNOWN_TENANT_MS);
    },
    onFault(error, { tenant, id }) {
      ports.log.warn({ tenant, session_id: id, kind, fault: faultOf(error) }, "work must wait");
      return AFTER_FAULT_MS;
    },
  });
}
