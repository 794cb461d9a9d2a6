import { deleteRemains, type ErasingPorts, finishErasure } from "#admin";
import type { RateLimiter } from "#http";
import { repeat } from "#pool";
import { erasedAt, type Fence, hasStoredObjects, isErased, type Register } from "#store";

/** The server that was asked for an erasure does it. A worker steps in when it has gone on for this long. */
const STEP_IN_MS = 10_000;

interface Ports extends ErasingPorts {
  readonly fence: Fence;
  readonly budget: RateLimiter;
}

/** One server's part in the erasure of tenants, whichever process asked for it. */
export class Erasures {
  readonly #ports: Ports;
  #register: Register | undefined;
  /** The erasures after which the model cache was last cleared. */
  #cleared: string | undefined;
  /** When each unfinished erasure is this process's to finish. */
  readonly #due = new Map<string, number>();
  /** The erased tenants that this process was serving. */
  readonly #dropped = new Set<string>();

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Is given each reading of the register, once its erased tenants are no longer served. `known` were served before. */
  notice(register: Register, known: readonly string[]): void {
    const before = this.#register;
    this.#register = register;
    this.#ports.fence.follow(register);
    for (const { name, state } of register.tenants)
      if (state === "erasing" && !this.#due.has(name)) this.#due.set(name, before ? performance.now() + STEP_IN_MS : 0);
    const erased = before ? [...new Set([...known, ...this.#due.keys(), ...this.#dropped])] : [];
    for (const name of erased.filter((name) => erasedAt(register, name) !== erasedAt(before ?? register, name))) {
      this.#dropped.add(name);
      this.#forget(name);
    }
    for (const name of this.#due.keys()) if (!this.#isUnfinished(name)) this.#due.delete(name);
    const ended = JSON.stringify(register.erasures);
    if (this.#due.size > 0 || ended === this.#cleared) return;
    this.#cleared = ended;
    // What was fitted from a tenant's examples lies in each machine's own cache.
    this.#ports.compiled.emit("redacted", ended, !before);
  }

  /** Runs until `signal`. Only a worker `finishes` the erasures that other processes began. */
  run(finishes: boolean, signal: AbortSignal): Promise<void> {
    return repeat({ job: "erasures", everyMs: 500, log: this.#ports.log, signal }, async () => {
      for (const [name, due] of finishes ? this.#due : [])
        if (due <= performance.now()) await finishErasure(this.#ports, name);
      for (const name of this.#dropped) {
        if (this.#isUnfinished(name)) continue;
        // A server that was late to hear of an erasure may have written after it ended.
        const isGone = this.#register && isErased(this.#register, name);
        if (isGone && (await hasStoredObjects(this.#ports.objects, name))) await deleteRemains(this.#ports, name);
        this.#dropped.delete(name);
      }
    });
  }

  #isUnfinished(tenant: string): boolean {
    return this.#register?.tenants.some(({ name, state }) => name === tenant && state === "erasing") ?? false;
  }

  #forget(name: string): void {
    const { compiled, sessions, budget } = this.#ports;
    compiled.forget(name);
    sessions.forget(name);
    budget.forgetOwnCounts();
  }
}
