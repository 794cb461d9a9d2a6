import type { Thread } from "#protocol";
import { type Document, type Lease, takeLease } from "#store";

/** How long a server that was killed keeps a customer waiting. */
const LEASE_MS = 6_000;
const LOOK_AGAIN_MS = 200;

type Change = (thread: Thread) => Partial<Thread>;

/** A thread that no other server takes from or sends. Changes gather, and are laid over what has come in meanwhile. */
export class HeldThread {
  current: Thread;
  readonly #lease: Lease<Thread>;
  #changes: Change[] = [];

  private constructor(lease: Lease<Thread>) {
    this.#lease = lease;
    this.current = lease.document;
  }

  /** Else when to look again, or null for a thread that is gone. */
  static async take(document: Document<Thread>, now: () => Date): Promise<HeldThread | Date | null> {
    const lease = await takeLease(
      document,
      {
        ms: LEASE_MS,
        holdIn: ({ holder, held_until }) => ({ holder, until: holder ? held_until : 0, attempts: 0 }),
        needsDocument: true,
        withHold: (held, { holder, until }) => ({ ...(held as Thread), holder, held_until: until }),
      },
      now,
    );
    if (lease instanceof Date) return new Date(now().getTime() + LOOK_AGAIN_MS);
    return lease && new HeldThread(lease);
  }

  change(change: Change): void {
    this.#changes.push(change);
    this.current = { ...this.current, ...change(this.current) };
  }

  /** False when it is no longer held. */
  save(): Promise<boolean> {
    return this.#lease.change(this.#gathered());
  }

  release(): Promise<boolean> {
    return this.#lease.release({}, this.#gathered());
  }

  #gathered(): Change {
    const changes = this.#changes.splice(0);
    return (held) => {
      this.current = held;
      for (const change of changes) this.current = { ...this.current, ...change(this.current) };
      const { holder: _, held_until: __, ...rest } = this.current;
      return rest;
    };
  }
}
