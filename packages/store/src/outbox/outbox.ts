import PQueue from "p-queue";
import { backoffMs } from "#pool";
import { StoreUnavailable } from "../objects/object-store.ts";
import type { Session } from "../sessions/session.ts";
import type { Sessions } from "../sessions/sessions.ts";
import type { Marker, WorkKind } from "./marker.ts";
import type { Markers } from "./markers.ts";

interface OutboxPorts {
  readonly markers: Markers;
  readonly sessions: Sessions;
  readonly now: () => Date;
}

interface OutboxOptions {
  readonly kind: WorkKind;
  /** Counted for each tenant, so that an endpoint or a model that hangs holds up nobody else's work. */
  readonly concurrency: number;
  /** Does a marker's work, once its turn has landed. Gives when to try again, or null when nothing is left to do. */
  readonly handle: (session: Session, marker: Marker) => Promise<Date | null>;
  /** Whether a tenant's work must wait. Its markers then cost no request, and are due as soon as that is over. */
  readonly isHeld?: (tenant: string) => boolean;
  /** Is given what `handle` or the store threw, and gives the first back-off in milliseconds. */
  readonly onFault: (error: unknown, marker: Marker) => number;
}

/** A write that the store repeats can bring a marker back before any listing has seen it gone. */
const AFTER_REMOVAL_MS = 2_000;
const FAULTS_TO_SET_ASIDE = 3;
const LONGEST_BACKOFF_MS = 5 * 60_000;

/** An outage fails all work alike, so it does not count against one marker. */
const isOutage = (error: unknown) => error instanceof StoreUnavailable || (error as { status?: number }).status === 503;

/** Works through the markers of one kind. Any number may run on one store. */
export class Outbox {
  readonly #ports: OutboxPorts;
  readonly #options: OutboxOptions;
  readonly #queues = new Map<string, PQueue>();
  /** When each listed marker is next due; Infinity while it is queued. */
  readonly #due = new Map<string, number>();
  readonly #faultsInARow = new Map<string, number>();

  constructor(ports: OutboxPorts, options: OutboxOptions) {
    this.#ports = ports;
    this.#options = options;
  }

  get deferred(): number {
    return [...this.#due.values()].filter(Number.isFinite).length;
  }

  /** Queues what is due, and does not wait for it. `unstored` is work that the caller knows to be owed with no marker. */
  async poll(unstored: readonly Marker[] = []): Promise<void> {
    const gone = new Set(this.#due.keys());
    for (const marker of unstored) gone.delete(this.offer(marker));
    for (const marker of await this.#ports.markers.due(this.#options.kind)) gone.delete(this.offer(marker));
    for (const name of gone) {
      if (this.#due.get(name) === Infinity) continue;
      this.#due.delete(name);
      this.#faultsInARow.delete(name);
    }
  }

  /** Finishes what is under way. What was only queued keeps its marker. */
  async stop(): Promise<void> {
    for (const queue of this.#queues.values()) queue.clear();
    await Promise.all([...this.#queues.values()].map((queue) => queue.onIdle()));
  }

  /** Queues one marker if it is due, for work that should not wait for the next poll. Gives its name. */
  offer(marker: Marker): string {
    const name = JSON.stringify(marker);
    if ((this.#due.get(name) ?? 0) > this.#ports.now().getTime() || this.#options.isHeld?.(marker.tenant)) return name;
    this.#due.set(name, Infinity);
    const queue = this.#queues.get(marker.tenant) ?? new PQueue({ concurrency: this.#options.concurrency });
    this.#queues.set(marker.tenant, queue);
    void queue.add(async () => this.#due.set(name, await this.#attempt(name, marker)));
    return name;
  }

  /** Work that keeps failing is set aside: shown, and tried ever more seldom. */
  async #attempt(name: string, marker: Marker): Promise<number> {
    const { markers, now } = this.#ports;
    const { kind, onFault } = this.#options;
    try {
      const next = await this.#visit(marker);
      this.#faultsInARow.delete(name);
      return next;
    } catch (error) {
      const pause = onFault(error, marker);
      if (isOutage(error)) return now().getTime() + pause;
      const faults = (this.#faultsInARow.get(name) ?? 0) + 1;
      this.#faultsInARow.set(name, faults);
      if (faults >= FAULTS_TO_SET_ASIDE) await markers.setAside(kind, marker).catch(() => {});
      return now().getTime() + backoffMs(faults - 1, pause, LONGEST_BACKOFF_MS);
    }
  }

  async #visit(marker: Marker): Promise<number> {
    const { markers, sessions, now } = this.#ports;
    const session = await sessions.lookUp(marker.tenant, marker.id);
    if (session === null || (session !== "erased" && session.last.turn < marker.turn)) {
      await markers.awaitTurn(marker);
      return 0;
    }
    const next = session !== "erased" && (await this.#options.handle(session, marker));
    await markers.clearSetAside(this.#options.kind, marker);
    if (next) return next.getTime();
    await markers.remove(marker);
    return now().getTime() + AFTER_REMOVAL_MS;
  }
}
