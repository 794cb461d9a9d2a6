import PQueue from "p-queue";
import type { Tenant } from "#conversation";
import { faultOf } from "#http";
import type { Marker, Session } from "#store";
import type { WorkerPorts } from "./ports.ts";

/** Does a marker's work. Gives when to try again, or null when nothing is left to do. */
export type Handler = (ports: WorkerPorts, tenant: Tenant, session: Session, marker: Marker) => Promise<Date | null>;

/** For each tenant, so that an endpoint which hangs holds up nobody else's. */
const AT_ONCE = 8;
const AFTER_FAULT_MS = 2_000;
const UNKNOWN_TENANT_MS = 60_000;

/** Works through the markers of one kind, each for as long as its handler asks. */
export class MarkerQueue {
  readonly #ports: WorkerPorts;
  readonly #kind: Marker["kind"];
  readonly #handler: Handler;
  readonly #queues = new Map<string, PQueue>();
  /** When each listed marker is next due; Infinity while it is queued. */
  readonly #due = new Map<string, number>();

  constructor(ports: WorkerPorts, kind: Marker["kind"], handler: Handler) {
    this.#ports = ports;
    this.#kind = kind;
    this.#handler = handler;
  }

  /** Queues what is due, and does not wait for it. */
  async poll(): Promise<void> {
    const gone = new Set(this.#due.keys());
    for await (const marker of this.#ports.markers.list(this.#kind)) {
      const name = JSON.stringify(marker);
      gone.delete(name);
      if ((this.#due.get(name) ?? 0) > this.#ports.now().getTime()) continue;
      this.#due.set(name, Infinity);
      const queue = this.#queues.get(marker.tenant) ?? new PQueue({ concurrency: AT_ONCE });
      this.#queues.set(marker.tenant, queue);
      void queue.add(async () => this.#due.set(name, await this.#attempt(marker)));
    }
    for (const name of gone) this.#due.delete(name);
  }

  async idle(): Promise<void> {
    await Promise.all([...this.#queues.values()].map((queue) => queue.onIdle()));
  }

  /** Finishes what is under way. What was only queued keeps its marker. */
  stop(): Promise<void> {
    for (const queue of this.#queues.values()) queue.clear();
    return this.idle();
  }

  async #attempt(marker: Marker): Promise<number> {
    const { markers, sessions, tenants, log, now } = this.#ports;
    try {
      const session = await sessions.look(marker.tenant, marker.id);
      // Nothing outside is told of a generated conversation: no webhook, endpoint or model.
      const settled = session === "erased" || session?.head.generated;
      if (!settled && session && session.last.turn >= marker.turn) {
        const tenant = tenants().find(({ name }) => name === marker.tenant);
        if (!tenant) return now().getTime() + UNKNOWN_TENANT_MS;
        const next = await this.#handler(this.#ports, tenant, session, marker);
        if (next) return next.getTime();
      } else if (!settled && !markers.isAbandoned(marker)) return 0;
      await markers.remove(marker);
      // A write that the store repeats can bring it back before any listing has seen it gone.
      return now().getTime() + AFTER_FAULT_MS;
    } catch (error) {
      log.warn(
        { tenant: marker.tenant, session_id: marker.id, kind: marker.kind, fault: faultOf(error) },
        "work must wait",
      );
      return now().getTime() + AFTER_FAULT_MS;
    }
  }
}
