import { readAnalytics } from "#analytics";
import { READ_ANALYTICS } from "#protocol";
import { hasRole } from "../auth/actor.ts";
import { route } from "../route.ts";

export const ANALYTICS_ROUTES = [
  route({
    operation: READ_ANALYTICS,
    role: "any",
    log: false,
    handle: ({ ports, tenant, actor, query }) =>
      readAnalytics(ports, tenant, query, hasRole(actor, tenant.name, "ops")),
  }),
];
