import { readAnalytics } from "#analytics";
import { READ_ANALYTICS } from "#protocol";
import { hasRole } from "../auth/actor.ts";
import { momentOf } from "../inbox/moment-of.ts";
import { route } from "../route.ts";

export const ANALYTICS_ROUTES = [
  route({
    operation: READ_ANALYTICS,
    role: "any",
    log: false,
    async handle({ ports, tenant, actor, query }) {
      const { departed } = await momentOf(ports, tenant.name);
      return readAnalytics({ ...ports, departed }, tenant, query, hasRole(actor, tenant.name, "ops"));
    },
  }),
];
