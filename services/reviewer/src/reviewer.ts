import { LRUCache } from "lru-cache";
import { isActiveAmong, type Tenant } from "#conversation";
import { faultOf, repeat } from "#pool";
import { type Marker, Outbox } from "#store";
import type { ReviewerPorts } from "./ports.ts";
import { idleMs, reviewIdle } from "./review-idle.ts";

const BATCH = 50;
/** A session may go on before its next attempt is due, so none is left alone for longer than this. */
const LONGEST_WAIT_MS = 60_000;

/** Reviews, until `signal`, the sessions that the index finds idle and those marked for another try. Any number may run. */
export async function runReviewer(ports: ReviewerPorts, signal: AbortSignal, everyMs = 1_000): Promise<void> {
  const { index, log, now } = ports;
  const announced = new LRUCache<string, true>({ max: 10_000 });
  const outbox = new Outbox(ports, {
    kind: "review",
    concurrency: 1,
    isHeld: (tenant) => !isActiveAmong(ports.tenants(), tenant),
    async handle(session, { tenant: name, id }) {
      const tenant = ports.tenants().find((each) => each.name === name);
      const latest = new Date(now().getTime() + LONGEST_WAIT_MS);
      const next = tenant ? await reviewIdle(ports, tenant, session, signal) : latest;
      if (next) return next < latest ? next : latest;
      // In case a reviewer died between storing its review and telling the index.
      if (!announced.has(`${id}/${session.last.turn}`)) await ports.sessions.reindex(name, id);
      announced.set(`${id}/${session.last.turn}`, true);
      return null;
    },
    onFault(error, { tenant, id }) {
      log.warn({ tenant, session_id: id, fault: faultOf(error) }, "a review must wait");
      ports.onFailure?.(tenant, "review");
      return LONGEST_WAIT_MS;
    },
  });

  /** Asks for more than a batch, so that deferred sessions keep no other from its review. */
  async function idleOf(tenant: Tenant): Promise<Marker[]> {
    const before = new Date(now().getTime() - idleMs(tenant)).toISOString();
    const ids = await index.dueForReview(tenant.name, before, BATCH + outbox.deferred);
    return ids.map((id) => ({ kind: "review", tenant: tenant.name, id, turn: 0, at: 0 }));
  }

  await repeat({ job: "review", everyMs, log, signal }, async () =>
    outbox.poll((await Promise.all(ports.tenants().map(idleOf))).flat()),
  );
  await outbox.stop();
}
