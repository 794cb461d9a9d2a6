import type { Logger } from "pino";
import { repeat } from "#pool";
import { type PubSub, REGISTER_KEY } from "#store";
import type { Tenants } from "./tenants.ts";

const TICK_MS = 100;
/** Pub/sub may lose a message, and loses all while it is down. Each read of a bucket is a paid request. */
const POLL_MS = { connected: 60_000, alone: 500 };

/** Keeps a server's tenants as the register has them, until `signal`. */
export function followRegister(tenants: Tenants, pubsub: PubSub, log: Logger, signal: AbortSignal): Promise<void> {
  let readAt = -Infinity;
  let news = 0;
  const onKey = (key: string) => key === REGISTER_KEY && news++;
  pubsub.on("key", onKey).on("connected", () => news++);
  return repeat({ job: "tenants", everyMs: TICK_MS, log, signal }, async () => {
    const [heard, now] = [news, performance.now()];
    if (heard === 0 && now - readAt < (pubsub.connected ? POLL_MS.connected : POLL_MS.alone)) return;
    await tenants.followRegister();
    [news, readAt] = [news - heard, now];
  });
}
