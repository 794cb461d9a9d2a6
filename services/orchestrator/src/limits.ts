import type { Request } from "express";
import { type Counters, clientOf, Places } from "#http";

/** A minute, for one address at one tenant. They leave room for an office or a mobile network behind one address. */
const LIMITS = {
  requests: [900, "requests"],
  sessions: [120, "new conversations"],
  texts: [120, "typed messages"],
  photos: [30, "photos"],
} as const;

/** What one address may do. With no `counters`, anything. */
export function limitsOf(counters: Counters | undefined) {
  /** At once, at all tenants: less than the model's line, the pool's or the table of connections holds. */
  const places = {
    texts: new Places("typed messages at once", 16, 120),
    photos: new Places("photos at once", 4, 30),
    streams: new Places("open event streams from this address", 200),
  };
  return {
    /** Counts one more of a kind, and throws the 429 past its limit. */
    async count(request: Request<{ tenant: string }>, kind: keyof typeof LIMITS): Promise<void> {
      const [most, what] = LIMITS[kind];
      await counters?.limit(`${kind}/${clientOf(request)}/${request.params.tenant}`, most, 60, what);
    },
    hold: <T>(request: Request, kind: keyof typeof places, work: () => Promise<T>): Promise<T> =>
      counters ? places[kind].run(clientOf(request), work) : work(),
  };
}
