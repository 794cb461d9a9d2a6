import { LRUCache } from "lru-cache";
import type { Tenant } from "#conversation";
import { faultOf } from "#http";
import type { Marker, Session } from "#store";
import type { ReviewerPorts } from "./ports.ts";
import { idleMs, reviewIdle } from "./review-idle.ts";

const BATCH = 50;
const AFTER_FAULT_MS = 60_000;
/** A session may go on before its next attempt is due, so none is left alone for longer than this. */
const LONGEST_REST_MS = 60_000;

/** One tenant's reviews, one at a time: the sessions that the index finds idle, then those to try again. */
export class Rounds {
  readonly #ports: ReviewerPorts;
  readonly #signal: AbortSignal;
  /** When each session or marker that must wait is next worth a look. */
  readonly #resting = new Map<string, number>();
  readonly #announced = new LRUCache<string, true>({ max: 10_000 });

  constructor(ports: ReviewerPorts, signal: AbortSignal) {
    this.#ports = ports;
    this.#signal = signal;
  }

  async run(tenant: Tenant, due: readonly string[], retries: readonly Marker[]): Promise<void> {
    const { markers } = this.#ports;
    for (const id of due) {
      await this.#visit(tenant, id, id, async (session) => {
        const next = session && (await reviewIdle(this.#ports, tenant, session, this.#signal));
        const name = `${id}/${session?.last.turn}`;
        if (next || this.#announced.has(name)) return next;
        // In case a reviewer died between storing its review and telling the index.
        await markers.add("index", tenant.name, id, 0);
        this.#announced.set(name, true);
        return null;
      });
    }
    for (const marker of retries) {
      await this.#visit(tenant, marker.id, JSON.stringify(marker), async (session) => {
        const next = session && (await reviewIdle(this.#ports, tenant, session, this.#signal));
        if (!next) await markers.remove(marker);
        return next;
      });
    }
  }

  /** Asks for more than a batch, so that sessions which must wait keep no other from its review. */
  due(tenant: Tenant): Promise<string[]> {
    const now = this.#ports.now().getTime();
    for (const [name, until] of this.#resting) if (until <= now) this.#resting.delete(name);
    const idleBefore = new Date(now - idleMs(tenant)).toISOString();
    return this.#ports.index.dueForReview(tenant.name, idleBefore, BATCH + this.#resting.size);
  }

  async #visit(tenant: Tenant, id: string, name: string, work: (session: Session | null) => Promise<Date | null>) {
    const { sessions, log, now } = this.#ports;
    if (this.#signal.aborted || this.#resting.has(name)) return;
    try {
      const next = await work(await sessions.load(tenant.name, id));
      if (next) this.#resting.set(name, Math.min(next.getTime(), now().getTime() + LONGEST_REST_MS));
    } catch (error) {
      log.warn({ tenant: tenant.name, session_id: id, fault: faultOf(error) }, "a review must wait");
      this.#resting.set(name, now().getTime() + AFTER_FAULT_MS);
    }
  }
}
