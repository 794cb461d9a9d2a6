import type { ModelError } from "../port.ts";
import { breaker } from "./breaker.ts";
import type { Clock } from "./clock.ts";

export interface Failure extends ModelError {
  /** Set for a fault that may pass: how long the server asks us to wait, or 0 if it does not say. */
  readonly retryAfterMs?: number;
}

export interface Lane {
  /** `attempt` must end when its signal does. The deadline covers the queue, both attempts and the wait between. */
  run<T extends object>(
    timeoutMs: number,
    attempt: (signal: AbortSignal) => Promise<T | Failure>,
  ): Promise<T | Failure>;
  close(): void;
}

export const BUSY: ModelError = { code: "model_busy", detail: "Too many requests are waiting for the model." };
export const CLOSED: ModelError = { code: "model_off", detail: "The model was closed." };

const LEAST_WAIT_MS = 200;

const failed = (outcome: object): outcome is Failure => "code" in outcome;

/** The limits on one kind of call to one model: a bounded queue, a deadline, one retry and a circuit breaker. */
export function lane(clock: Clock, bounds: { readonly atOnce: number; readonly waiting: number }): Lane {
  const circuit = breaker(clock);
  // Each call has a signal of its own, so that no listener outlives it.
  const underWay = new Set<AbortController>();
  const queue = new Set<() => void>();
  let running = 0;
  let closed = false;

  /** False when the signal ends the wait. */
  const turn = (signal: AbortSignal) =>
    new Promise<boolean>((resolve) => {
      const go = () => resolve(true);
      queue.add(go);
      signal.addEventListener("abort", () => queue.delete(go) && resolve(false));
    });

  function leave(): void {
    const [next] = queue;
    if (!next) running--;
    else if (queue.delete(next)) next();
  }

  const pause = (ms: number, signal: AbortSignal) =>
    new Promise<void>((resolve) => {
      const cancel = clock.after(ms, resolve);
      signal.addEventListener("abort", () => {
        cancel();
        resolve();
      });
    });

  async function twice<T extends object>(attempt: () => Promise<T | Failure>, signal: AbortSignal, end: number) {
    const first = await attempt();
    if (signal.aborted || !failed(first) || first.retryAfterMs === undefined) return first;
    // Spread out, so that calls that failed together do not come back together.
    const wait = Math.max(first.retryAfterMs, LEAST_WAIT_MS * (1 + Math.random()));
    if (clock.now() + wait >= end) return first;
    await pause(wait, signal);
    return signal.aborted ? first : attempt();
  }

  return {
    async run(timeoutMs, attempt) {
      if (closed) return CLOSED;
      const mustWait = running >= bounds.atOnce;
      if (mustWait && queue.size >= bounds.waiting) return BUSY;
      const call = new AbortController();
      const { signal } = call;
      const end = clock.now() + timeoutMs;
      const cancel = clock.after(timeoutMs, () =>
        call.abort({ code: "model_timeout", detail: `The model did not answer within ${timeoutMs} ms.` }),
      );
      underWay.add(call);
      if (!mustWait) running++;
      const admitted = !mustWait || (await turn(signal));
      try {
        if (!admitted || signal.aborted) return closed ? CLOSED : BUSY;
        const refusal = circuit.refusal();
        if (refusal) return refusal;
        const last = await twice(() => attempt(signal), signal, end);
        const outcome = failed(last) && signal.aborted ? (signal.reason as Failure) : last;
        circuit.record(failed(outcome) ? outcome : undefined);
        return outcome;
      } finally {
        cancel();
        underWay.delete(call);
        if (admitted) leave();
      }
    },
    close() {
      closed = true;
      for (const call of underWay) call.abort(CLOSED);
    },
  };
}
