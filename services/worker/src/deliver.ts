import { randomUUID } from "node:crypto";
import { signedPost } from "#conversation";
import type { TenantSettings } from "#flow";
import { Delivery, type WebhookEvent } from "#protocol";
import { changeDocument, derivedKey } from "#store";
import type { WorkerPorts } from "./ports.ts";

/** Seconds between attempts: about a day in all. */
const BACKOFF = [1, 2, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600, 43_200];
const TIMEOUT_MS = 10_000;
/** Longer than an attempt. If its worker dies, another takes over after this. */
const LEASE_MS = 20_000;
const LEVELS = { delivered: "info", pending: "warn", failed: "error" } as const;

/**
 * Makes one attempt if one is due and no other worker holds it. Gives when to look again, or null when it is over.
 * The receipt is in the object store, so a rebuilt index sends nothing again.
 */
export async function deliver(
  ports: WorkerPorts,
  webhook: NonNullable<TenantSettings["webhook"]>,
  name: string,
  event: WebhookEvent,
): Promise<Date | null> {
  const { objects, sessions, log, now } = ports;
  const { tenant, session_id } = event;
  const key = derivedKey(tenant, "deliveries", session_id, name);
  const after = (ms: number) => new Date(now().getTime() + ms).toISOString();

  const lease = randomUUID();
  const leased = await changeDocument(objects, Delivery, key, (held): Delivery | undefined => {
    if (held && (held.state !== "pending" || held.next_at > now().toISOString())) return undefined;
    return {
      format: 1,
      event,
      state: "pending",
      outcome: null,
      ...held,
      attempts: (held?.attempts ?? 0) + 1,
      next_at: after(LEASE_MS),
      lease,
    };
  });
  if (leased?.lease !== lease) return leased?.state === "pending" ? new Date(leased.next_at) : null;

  const { ok, outcome } = await signedPost(webhook, ports.secretOf, {
    id: leased.event.id,
    body: leased.event,
    at: now(),
    timeoutMs: TIMEOUT_MS,
  });
  const pause = BACKOFF[leased.attempts - 1];
  const state = ok ? "delivered" : pause === undefined ? "failed" : "pending";
  const next_at = after(state === "pending" ? (pause ?? 0) * 1000 : 0);
  // A failure that outlived its lease must not cut short the lease of the worker that took over.
  await changeDocument(objects, Delivery, key, (held): Delivery | undefined =>
    held?.state === "pending" && (ok || held.lease === lease) ? { ...held, state, outcome, next_at } : undefined,
  );
  log[LEVELS[state]]({ tenant, session_id, type: event.type, attempts: leased.attempts, state, outcome }, "webhook");
  if ((await sessions.look(tenant, session_id)) === "erased") await sessions.purge(tenant, session_id);
  return state === "pending" ? new Date(next_at) : null;
}
