import { faultOf, repeat, yieldToEventLoop } from "#pool";
import { ignoreUnreadable, type MarkerKind, NO_SESSION, Outbox, type WorkKind } from "#store";
import { redactPending, registryJob } from "./erasure/redact-job.ts";
import { expireSessions } from "./erasure/retention.ts";
import { scrubJob } from "./erasure/scrub-job.ts";
import { Feeds } from "./feed/feeds.ts";
import { buildIndex, indexPending, reindexForTimeZone } from "./indexing/indexing.ts";
import { noticeRestore } from "./indexing/restores.ts";
import { mailReply } from "./mail/to-customer.ts";
import { announceFlag } from "./notices/flags.ts";
import { announceHandoff } from "./notices/handoffs.ts";
import { remind } from "./notices/reminders.ts";
import { announceUnread, dropGatheredReceipts } from "./notices/unread.ts";
import type { Job, WorkerPorts } from "./ports.ts";
import { releaseReminders, remindCustomer } from "./reminders/remind-customer.ts";
import { monthlyReportsJob } from "./reports/monthly-reports.ts";
import { runTask } from "./tasks/run-task.ts";

/** Gives when to try again, or null when nothing is left to do. */
type Handler = (job: Job) => Promise<Date | null>;
type Elsewhere = "own loop" | "reviewer" | "orchestrator";

/** Who works through each kind of marker: a handler here, a loop of `runWorker`, or another role. */
const HANDLERS: { [Kind in MarkerKind]: Kind extends WorkKind ? Handler | Elsewhere : Elsewhere } = {
  handoff: announceHandoff,
  unread: announceUnread,
  flag: announceFlag,
  task: runTask,
  remind,
  reminder: remindCustomer,
  reply: mailReply,
  index: "own loop",
  redact: "own loop",
  scrub: "own loop",
  review: "reviewer",
  channel: "orchestrator",
};

/** Staff still hear of a call for help that came before a suspension. All else that leaves the server waits. */
const TOLD_WHILE_SUSPENDED: readonly WorkKind[] = ["handoff", "unread", "flag"];

/** Markers are known by pub/sub, so a look at them costs no request. */
const TICK_MS = 200;
const LAST_WORK_MS = 1_000;
const RECEIPT_MS = 24 * 3_600_000;
const AFTER_FAULT_MS = 2_000;
const UNKNOWN_TENANT_MS = 60_000;

/** Runs until `signal`, and resolves once the work under way is done. Any number of workers may run at once. */
export async function runWorker(ports: WorkerPorts, signal: AbortSignal): Promise<void> {
  const scrub = scrubJob(ports);
  const register = registryJob(ports);
  const outboxes = (Object.keys(HANDLERS) as WorkKind[]).flatMap((kind) => outboxOf(ports, kind) ?? []);
  const feeds = new Feeds(ports, signal);
  const dropCounters = () => ports.index.dropExpiredCounters(ports.now());
  const reindexed = new WeakSet<object>();
  const loop = (job: string, everyMs: number, work: () => Promise<unknown>) =>
    repeat({ job, everyMs, log: ports.log, signal }, work);
  await Promise.all([
    loop("index", TICK_MS, () => indexPending(ports, signal)),
    // Asking the embedded store costs nothing; each read of a bucket is a paid request.
    loop("restore", ports.objects.commitsTogether ? 2_000 : 30_000, () => noticeRestore(ports)),
    loop("rebuild", 1_000, () => buildIndex(ports, signal)),
    loop("zones", 1_000, async () => {
      for (const { name, settings } of ports.tenants()) {
        // Only when its own settings change, or two servers that differ would undo each other's work for ever.
        if (!reindexed.has(settings)) await reindexForTimeZone(ports, name, settings.hours.zone, signal);
        reindexed.add(settings);
      }
    }),
    loop("retention", 30_000, () => expireSessions(ports, signal).finally(dropCounters)),
    loop("receipts", 3_600_000, () => dropReceipts(ports)),
    loop("reports", 1_000, monthlyReportsJob(ports, signal)),
    loop("feeds", TICK_MS, async () => feeds.poll()),
    loop("copies", 2_000, () => redactPending(ports).finally(register)),
    loop("scrub", TICK_MS, scrub),
    loop("schedule", TICK_MS, () => releaseReminders(ports)),
    loop("markers", TICK_MS, () => Promise.all(outboxes.map((outbox) => outbox.poll()))),
  ]);
  await Promise.all([...outboxes, feeds].map((each) => each.stop()));
  // A server that is stopped for good leaves no erased word behind.
  await indexPending(ports, AbortSignal.timeout(LAST_WORK_MS))
    .then(() => scrub(true))
    .catch(() => {});
}

/** A write that is about no session leaves a receipt that no erasure would take. */
async function dropReceipts(ports: WorkerPorts) {
  const { sessions, tenants, now } = ports;
  const cutoff = new Date(now().getTime() - RECEIPT_MS).toISOString();
  for (const { name: tenant } of tenants()) {
    const receipts = sessions.of(tenant, NO_SESSION, "receipts");
    for await (const name of receipts.names()) {
      const held = await receipts.at(name).get().catch(ignoreUnreadable);
      if (!held || held.at < cutoff) await receipts.at(name).delete();
      await yieldToEventLoop();
    }
    await dropGatheredReceipts(ports, tenant);
  }
}

function outboxOf(ports: WorkerPorts, kind: WorkKind): Outbox | undefined {
  const handler = HANDLERS[kind];
  if (typeof handler === "string") return undefined;
  return new Outbox(ports, {
    kind,
    concurrency: 8,
    isHeld(name) {
      const tenant = ports.tenants().find((each) => each.name === name);
      return !tenant || (tenant.isSuspended === true && !TOLD_WHILE_SUSPENDED.includes(kind));
    },
    async handle(session, marker) {
      // Nothing outside is told of a generated conversation: no webhook, mail, endpoint or model.
      if (session.head.generated) return null;
      const tenant = ports.tenants().find(({ name }) => name === marker.tenant);
      return tenant ? handler({ ports, tenant, session, marker }) : new Date(ports.now().getTime() + UNKNOWN_TENANT_MS);
    },
    onFault(error, { tenant, id }) {
      ports.log.warn({ tenant, session_id: id, kind, fault: faultOf(error) }, "work must wait");
      ports.onFailure?.(tenant, kind);
      return AFTER_FAULT_MS;
    },
  });
}
