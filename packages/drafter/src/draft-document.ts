import { randomUUID } from "node:crypto";
import { z } from "zod";
import { changeDocument, folderOf, type ObjectStore, readDocument, segment } from "#store";
import { DraftRefused } from "./refusal.ts";

const LEASE_MS = 45_000;

const Stored = z.object({
  format: z.literal(1),
  updated_at: z.string(),
  lease: z.object({ holder: z.string(), until: z.number() }).nullable(),
  checkpoint: z.looseObject({ id: z.string(), channel_values: z.record(z.string(), z.unknown()) }).nullable(),
  metadata: z.unknown().optional(),
  writes: z.array(z.object({ at: z.string(), task: z.string(), channel: z.string(), value: z.unknown().optional() })),
});
export type Stored = z.infer<typeof Stored>;

const busy = () =>
  new DraftRefused("draft_busy", "Another process is at work on this draft. If it was killed, try again in a minute.");

/** A draft in the object store. Only the holder of its lease changes it, so two decisions never both act. */
export class DraftDocument {
  readonly #objects: ObjectStore;
  readonly #key: string;
  readonly #now: () => Date;
  readonly #holder = randomUUID();
  #renewal: NodeJS.Timeout | undefined;

  constructor(objects: ObjectStore, tenant: string, id: string, now: () => Date) {
    this.#objects = objects;
    this.#key = `${folderOf(tenant, "drafts")}${segment(id)}.json`;
    this.#now = now;
  }

  read(): Promise<Stored | null> {
    return readDocument(this.#objects, Stored, this.#key);
  }

  delete(): Promise<void> {
    return this.#objects.delete(this.#key);
  }

  isHeld({ lease }: Stored): boolean {
    return lease !== null && lease.until > this.#now().getTime();
  }

  /** Takes the lease, and renews it until `release`. */
  async hold(): Promise<void> {
    await changeDocument(this.#objects, Stored, this.#key, (stored) => {
      if (stored && this.isHeld(stored) && stored.lease?.holder !== this.#holder) throw busy();
      return { format: 1 as const, checkpoint: null, writes: [], ...stored, ...this.#stamp() };
    });
    // A renewal that fails shows at the next checkpoint, if the lease was lost by it.
    this.#renewal = setInterval(() => this.change(() => ({})).catch(() => {}), LEASE_MS / 4).unref();
  }

  async change(change: (stored: Stored) => Partial<Stored>): Promise<void> {
    await changeDocument(this.#objects, Stored, this.#key, (stored) => {
      if (stored?.lease?.holder !== this.#holder) throw busy();
      return { ...stored, ...this.#stamp(), ...change(stored) };
    });
  }

  async release(): Promise<void> {
    clearInterval(this.#renewal);
    await changeDocument(this.#objects, Stored, this.#key, (stored) =>
      stored?.lease?.holder === this.#holder ? { ...stored, lease: null } : undefined,
    );
  }

  #stamp() {
    const now = this.#now();
    return { updated_at: now.toISOString(), lease: { holder: this.#holder, until: now.getTime() + LEASE_MS } };
  }
}
