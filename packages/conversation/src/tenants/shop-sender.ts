import type { CompiledVersions } from "./compiled-versions.ts";
import { languageFor, shopName, type Tenant } from "./tenant.ts";

/**
 * Whom a tenant's mail is from: spread it into the `Mail`. The address stays the server's, the only one that its mail
 * server may send from. A shop with no name and no flow yet goes by its id.
 */
export async function shopSender(compiled: CompiledVersions, tenant: Tenant, language?: string) {
  const { name, notify } = tenant.settings;
  const live = name ? undefined : await compiled.live(tenant.name).catch(() => undefined);
  const fromName = live ? shopName(tenant, live.flow, languageFor(tenant, live, language)) : name || tenant.name;
  return { fromName, replyTo: notify.replyTo };
}
