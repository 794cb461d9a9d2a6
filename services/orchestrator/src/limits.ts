import type { Request } from "express";
import { type Counters, clientOf } from "#http";

/** A minute, for one address at one tenant. They leave room for an office or a mobile network behind one address. */
const LIMITS = {
  requests: [900, "requests"],
  sessions: [120, "new conversations"],
  texts: [120, "typed messages"],
  photos: [30, "photos"],
} as const;

/** Counts one more of a kind, and throws the 429 past its limit. */
export const limiter =
  (counters: Counters | undefined) => async (request: Request<{ tenant: string }>, kind: keyof typeof LIMITS) => {
    const [most, what] = LIMITS[kind];
    await counters?.limit(`${kind}/${request.params.tenant.slice(0, 100)}/${clientOf(request)}`, most, 60, what);
  };
