import { type Model, unread } from "../port.ts";
import { breaker } from "./breaker.ts";
import { type Clock, systemClock } from "./clock.ts";
import { BUSY } from "./lane.ts";
import { wrap } from "./wrap.ts";

const MOST_UNDER_WAY = 32;

/**
 * A bound on waiting messages and a circuit breaker, for a model in this process, which has its own line and deadline.
 * It gets no retry: the same work would fail in the same way.
 */
export function withAdmission(model: Model, clock: Clock = systemClock): Model {
  const circuit = breaker(clock);
  let underWay = 0;
  return wrap(model, {
    generate: model.generate?.bind(model),
    async read(request) {
      const refusal = underWay >= MOST_UNDER_WAY ? BUSY : circuit.refusal();
      if (refusal) return unread(refusal.code, refusal.detail);
      underWay++;
      const result = await model.read(request).finally(() => underWay--);
      circuit.record(result.reading ? undefined : result.errors[0]);
      return result;
    },
  });
}
