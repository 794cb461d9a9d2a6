import { type Tenant, taskOf } from "#conversation";
import { Lease } from "#protocol";
import { changeDocument, derivedKey, type Session } from "#store";
import type { WorkerPorts } from "../ports.ts";
import { assessBatch } from "./assess-batch.ts";
import type { Job } from "./attempt.ts";
import { call } from "./call.ts";

const ATTEMPTS = 3;
const PAUSE_MS = 500;
/** Renewed while the work goes on, so this is how long a dead worker holds it up. */
const LEASE_MS = 9_000;

/** Runs the `call` or `assess` step at which the session waits now, and applies its result as a turn. */
export async function runTask(ports: WorkerPorts, tenant: Tenant, session: Session): Promise<Date | null> {
  const { objects, catalog, sessions, now } = ports;
  const { id, flow_version } = session.head;
  const { flow } = await catalog.version(tenant.name, flow_version);
  const task = taskOf(flow, session);
  if (!task || task.node.kind === "approve") return null;
  const after = (ms: number) => new Date(now().getTime() + ms);
  if (task.node.kind === "assess" && tenant.model.status() === "loading") return after(PAUSE_MS);

  // Inputs may come back to what they were, and a failed call may be asked for again. Each is a new piece of work.
  // But the endpoint gets a new key only once it has answered the old one.
  const results = session
    .turns()
    .flatMap(({ input }) => (input.staff?.result?.node === task.node.id ? [input.staff.result] : []));
  const name = `${task.basis}-${results.length}`;
  const key = `${task.basis}-${results.filter(({ failed }) => !failed).length}`;
  const hold = (change: (held: Lease | null) => Omit<Lease, "format"> | undefined) =>
    changeDocument(objects, Lease, derivedKey(tenant.name, "leases", id, name), (held): Lease | undefined => {
      const next = change(held);
      return next && { format: 1, ...next };
    });

  let mine = false;
  const lease = await hold((held) => {
    mine = !held || held.until <= now().toISOString();
    return mine ? { attempts: (held?.attempts ?? 0) + 1, until: after(LEASE_MS).toISOString() } : undefined;
  });
  if (!lease || !mine) return after(PAUSE_MS);

  const extend = (ms: number) =>
    hold((held) => (held?.attempts === lease.attempts ? { ...held, until: after(ms).toISOString() } : undefined));
  const heartbeat = setInterval(() => extend(LEASE_MS).catch(() => {}), LEASE_MS / 3);
  const finished = await attempt({ ports, tenant, flow, session, task, key }, name, lease.attempts >= ATTEMPTS).finally(
    () => clearInterval(heartbeat),
  );
  if (!finished) await extend(PAUSE_MS * lease.attempts);
  if ((await sessions.look(tenant.name, id)) === "erased") await sessions.purge(tenant.name, id);
  return finished ? null : after(PAUSE_MS * lease.attempts);
}

async function attempt(job: Job, name: string, last: boolean): Promise<boolean> {
  const { ports, tenant, session, task } = job;
  const began = ports.now().getTime();
  const { result, transient, by, work } = await (task.node.kind === "call"
    ? call(job, task.node.endpoint)
    : assessBatch(job));
  if (transient && !last) return false;
  const staff = { action: "result", by, basis: task.basis, result: { ...result, node: task.node.id } } as const;
  try {
    await ports.writer.act(tenant, session.head.id, {
      message_id: name,
      staff,
      work: { ...work, latency_ms: ports.now().getTime() - began },
    });
  } catch (error) {
    // The customer has moved on or left, or another worker was quicker.
    if (!["stale_basis", "not_found", "message_id_reused"].includes((error as { code?: string }).code ?? ""))
      throw error;
  }
  return true;
}
