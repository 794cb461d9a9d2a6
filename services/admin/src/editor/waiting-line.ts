import PQueue from "p-queue";
import { HttpProblem } from "#http";

const MOST_OF_A_TENANT = 8;

/** Runs one task at a time. A tenant with less waiting goes first, and none can fill the line. */
export class WaitingLine {
  readonly #queue = new PQueue({ concurrency: 1 });
  readonly #waiting = new Map<string, number>();

  async run<T>(tenant: string, task: () => Promise<T>): Promise<T> {
    const ahead = this.#waiting.get(tenant) ?? 0;
    if (ahead >= MOST_OF_A_TENANT) {
      throw new HttpProblem(429, "rate_limited", "Too many drafts are waiting to be checked. Try again shortly.", 2);
    }
    this.#waiting.set(tenant, ahead + 1);
    try {
      return await this.#queue.add(task, { priority: -ahead });
    } finally {
      this.#waiting.set(tenant, (this.#waiting.get(tenant) ?? 1) - 1);
    }
  }
}
