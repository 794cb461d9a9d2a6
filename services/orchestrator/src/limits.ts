import type { RequestHandler } from "express";
import { type Counters, clientOf } from "#http";

/** A minute, for one address at one tenant. They leave room for an office or a mobile network behind one address. */
const LIMITS = { requests: 900, sessions: 120, texts: 120 };

export function limits(counters: Counters): RequestHandler<{ tenant: string }> {
  return async (request, _response, next) => {
    const limit = (kind: keyof typeof LIMITS, what: string) =>
      counters.limit(`${kind}/${request.params.tenant.slice(0, 100)}/${clientOf(request)}`, LIMITS[kind], 60, what);
    const checks = [limit("requests", "requests")];
    if (request.method === "POST" && /^\/sessions\/?$/i.test(request.path))
      checks.push(limit("sessions", "new conversations"));
    if (request.body?.text !== undefined) checks.push(limit("texts", "typed messages"));
    await Promise.all(checks);
    next();
  };
}
