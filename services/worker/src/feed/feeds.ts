import type { Tenant } from "#conversation";
import { hashOfExport } from "#flow";
import { faultOf } from "#pool";
import type { FeedFault, FeedState } from "#protocol";
import { type LeaseOptions, takeLease } from "#store";
import type { WorkerPorts } from "../ports.ts";
import { fetchFeed } from "./fetch-feed.ts";
import { takeFeed } from "./take-feed.ts";

const AFTER_FAULT_MS = 5_000;
const UNPUBLISHED_MS = 30_000;
const LONGEST_PAUSE_MINUTES = 24 * 60;

/** A shop's Retry-After may be longer than the time between two fetches. */
const pauseAskedIn = (fault: FeedFault | undefined) =>
  fault?.cause?.code === "part/shop-busy"
    ? Math.min(Number(fault.cause.params.minutes), LONGEST_PAUSE_MINUTES) * 60_000
    : 0;

/** Fetches each tenant's feed when it is due. One that hangs holds up no other, and waiting costs no request. */
export class Feeds {
  readonly #ports: WorkerPorts;
  readonly #signal: AbortSignal;
  /** When each feed is next due; Infinity while it is fetched. New settings are a new key, and so due at once. */
  readonly #due = new WeakMap<object, number>();
  readonly #running = new Set<Promise<void>>();

  constructor(ports: WorkerPorts, signal: AbortSignal) {
    this.#ports = ports;
    this.#signal = signal;
  }

  poll(): void {
    const { tenants, now, log } = this.#ports;
    for (const tenant of tenants()) {
      const { feed } = tenant.settings;
      if (!feed || tenant.isSuspended || (this.#due.get(feed) ?? 0) > now().getTime()) continue;
      this.#due.set(feed, Infinity);
      const running: Promise<void> = this.#visit(tenant.name, feed, tenant.settings.shop.currency)
        .catch((error) => {
          log.warn({ tenant: tenant.name, kind: "feed", fault: faultOf(error) }, "work must wait");
          return now().getTime() + AFTER_FAULT_MS;
        })
        .then((next) => void (this.#due.set(feed, next) && this.#running.delete(running)));
      this.#running.add(running);
    }
  }

  stop = () => Promise.all(this.#running);

  /** Gives when to look again. */
  async #visit(tenant: string, feed: NonNullable<Tenant["settings"]["feed"]>, currency?: string): Promise<number> {
    const { versions, now, log } = this.#ports;
    // A new shop may give its feed before it has published any product for it to change.
    if (!(await versions.pointer(tenant))) return now().getTime() + UNPUBLISHED_MS;
    const [source, everyMs] = [hashOfExport(feed.url), feed.everyMinutes * 60_000];
    const terms: LeaseOptions<FeedState> = {
      durationMs: 30_000,
      stateOf({ holder, until, checked_at = "", source: fetched, fault }) {
        const due = fetched === source ? Date.parse(checked_at) + Math.max(everyMs, pauseAskedIn(fault)) : 0;
        return { holder, until: holder ? until : due, attempts: 0 };
      },
      withState: (held, { holder, until }) => ({ ...held, holder, until }),
    };
    const lease = await takeLease(versions.feed(tenant).state, terms, now);
    if (lease === null || lease instanceof Date) return Math.min(lease?.getTime() ?? 0, now().getTime() + everyMs);
    let note: Partial<FeedState> = {};
    try {
      const fetched = await fetchFeed(feed, this.#ports, this.#signal);
      if (this.#signal.aborted) return 0;
      const outcome =
        "code" in fetched ? fetched : await takeFeed(this.#ports, tenant, fetched, lease.document.taken, currency);
      const result = "code" in outcome ? { fault: outcome } : { fault: undefined, taken: outcome };
      note = { source, checked_at: now().toISOString(), ...result };
      if (result.fault) log.error({ tenant, ...result.fault }, "the feed changed nothing");
      return now().getTime() + everyMs;
    } finally {
      await lease.release({}, note);
    }
  }
}
