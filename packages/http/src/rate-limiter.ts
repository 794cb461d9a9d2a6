import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Request } from "express";
import { ipKeyGenerator } from "express-rate-limit";
import type { SessionIndex } from "#store";
import { BoundedCounts } from "./bounded-counts.ts";
import { HttpProblem } from "./problem.ts";

/** How long a request waits for the shared count, and how long the index is left alone after a timeout. */
const TIMEOUT_MS = 150;
const COOLDOWN_MS = 5_000;
const LONGEST_NAME = 200;

interface Sharing {
  readonly timeoutMs?: number;
  /** The shared count is erased with this tenant. */
  readonly tenant?: string;
}

/**
 * Counts in fixed windows: in this process always, and with the other servers for as long as the index answers.
 * Not rate-limiter-flexible, whose memory has no bound: 235 MB for 500,000 names that a stranger can invent, against 5.
 */
export class RateLimiter {
  readonly #kinds = new Map<string, { readonly ends: number; readonly counts: BoundedCounts }>();
  readonly #shared: SessionIndex | undefined;
  readonly #secret: string;
  readonly #now: () => Date;
  #cooldownUntil = 0;

  constructor(shared: SessionIndex | undefined, secret: string, now: () => Date) {
    this.#shared = shared;
    this.#secret = secret;
    this.#now = now;
  }

  /** Counts one more of `kind/whose`. Gives 0 while within `limit`, else the seconds until the window ends. */
  async take(
    name: string,
    limit: number,
    windowSeconds: number,
    { timeoutMs = TIMEOUT_MS, tenant }: Sharing = {},
  ): Promise<number> {
    const time = this.#now().getTime();
    const ends = (Math.floor(time / 1000 / windowSeconds) + 1) * windowSeconds * 1000;
    const kind = `${windowSeconds}/${name.split("/", 1)}`;
    if (this.#kinds.get(kind)?.ends !== ends) this.#kinds.set(kind, { ends, counts: new BoundedCounts() });
    const { counts } = this.#kinds.get(kind) as { counts: BoundedCounts };
    const own = name.slice(0, LONGEST_NAME);
    const local = counts.get(own) + 1;
    counts.raise(own, local);
    const shared = local <= limit ? await this.#countShared(`${ends}/${name}`, time, ends, { timeoutMs, tenant }) : 0;
    // If the index fails, the count goes on from what all servers had used, and not from this one's share.
    if (shared > local) counts.raise(own, shared);
    return Math.max(local, shared) <= limit ? 0 : Math.ceil((ends - time) / 1000);
  }

  /** Like `take`, but throws the 429. */
  async limit(name: string, limit: number, windowSeconds: number, what: string): Promise<void> {
    const retryAfter = await this.take(name, limit, windowSeconds);
    if (retryAfter === 0) return;
    throw new HttpProblem(429, "rate_limited", `Too many ${what}. Try again in ${retryAfter} seconds.`, { retryAfter });
  }

  /** Counts then go on from the shared ones. */
  forgetOwnCounts(): void {
    this.#kinds.clear();
  }

  async #countShared(key: string, time: number, ends: number, { timeoutMs, tenant }: Sharing): Promise<number> {
    if (!this.#shared || time < this.#cooldownUntil) return 0;
    // The database must not learn the address that a key may hold.
    const digest = createHmac("sha256", this.#secret).update(key).digest("base64url");
    const count = await Promise.race([
      this.#shared.count(digest, new Date(ends), tenant).catch(() => null),
      sleep(timeoutMs, null, { ref: false }),
    ]);
    if (count === null) this.#cooldownUntil = time + COOLDOWN_MS;
    return count ?? 0;
  }
}

/** An IPv6 customer has a whole network of addresses, which counts as one. Some proxies add the port. */
export const clientAddress = ({ ip = "" }: Pick<Request, "ip">) =>
  ipKeyGenerator(ip.replace(/^(?:\[(.*)\]|([\d.]+))(?::\d+)?$/, "$1$2"));
