import type { TenantSettings } from "#flow";
import type { Delivery, WebhookEvent } from "#protocol";
import { attempt, type Retries } from "#store";
import type { WorkerPorts } from "./ports.ts";
import { signedPost } from "./signed-post.ts";

const TIMEOUT_MS = 10_000;
const LEVELS = { delivered: "info", pending: "warn", failed: "error" } as const;

const retriesOf = (event: WebhookEvent): Retries<Delivery> => ({
  ms: 20_000,
  // About a day in all.
  pausesMs: [1, 2, 5, 15, 60, 300, 900, 3_600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1000),
  holdIn: ({ state, lease, next_at, attempts }) => ({
    holder: lease,
    until: state === "pending" ? Date.parse(next_at) : Infinity,
    attempts,
  }),
  withHold: (held, { holder, until, attempts }) => ({
    ...(held ?? { event, state: "pending", outcome: null }),
    attempts,
    next_at: new Date(until).toISOString(),
    lease: holder,
  }),
});

/** One attempt at a webhook. Its receipt is in the object store, so a rebuilt index sends nothing again. */
export function deliver(
  { sessions, secretOf, log, now }: WorkerPorts,
  webhook: NonNullable<TenantSettings["webhook"]>,
  name: string,
  event: WebhookEvent,
): Promise<Date | null> {
  const { tenant, session_id, type } = event;
  const receipt = sessions.of(tenant, session_id, "deliveries").at(name);
  return attempt(receipt, retriesOf(event), now, async ({ document: { event: body }, number, isLast }) => {
    const { ok, outcome } = await signedPost(webhook, secretOf, {
      id: body.id,
      body,
      at: now(),
      timeoutMs: TIMEOUT_MS,
    });
    const state: Delivery["state"] = ok ? "delivered" : isLast ? "failed" : "pending";
    log[LEVELS[state]]({ tenant, session_id, type, attempts: number, state, outcome }, "webhook");
    return { verdict: ok ? "done" : "failed", note: { state, outcome } };
  });
}
