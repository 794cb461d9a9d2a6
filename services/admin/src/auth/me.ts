import type { Tenant } from "#conversation";
import { localize } from "#engine";
import type { Me } from "#protocol";
import type { AdminPorts } from "../ports.ts";
import type { Actor } from "./actor.ts";

export async function describeTenant({ compiled }: AdminPorts, { name: tenant, settings }: Tenant, language?: string) {
  // One tenant's damaged version must not keep its staff from signing in to mend it.
  const flow = (await compiled.live(tenant).catch(() => undefined))?.flow;
  const name = settings.name ?? (flow ? localize(flow.name, language ?? flow.languages[0]) : tenant);
  return { tenant, name, languages: flow?.languages ?? [], timezone: settings.hours.zone };
}

export async function meOf(ports: AdminPorts, actor: Actor, csrf_token: string, language?: string): Promise<Me> {
  const own = ports.tenants().filter(({ name }) => actor.rolesIn(name).length > 0);
  const tenants = own.map(async (tenant) => ({
    ...(await describeTenant(ports, tenant, language)),
    roles: actor.rolesIn(tenant.name),
    suspended: tenant.isSuspended === true,
  }));
  const { name, isOperator: operator, account } = actor;
  return { name, operator, email: account?.email?.address ?? null, csrf_token, tenants: await Promise.all(tenants) };
}
