import { localize } from "#engine";
import type { ShopList } from "#protocol";
import { entryOf, readRegister } from "#store";
import { rolesOf } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import type { AdminPorts } from "../ports.ts";

/** Those that are served, stopped, or on their way in or out. */
export async function listShops(ports: AdminPorts): Promise<ShopList> {
  const register = await readRegister(ports.objects);
  const accounts = [];
  for await (const account of new Accounts(ports).all()) accounts.push(account);
  const served = new Map(ports.tenants().map((tenant) => [tenant.name, tenant]));
  const moving = register.tenants.filter(({ state }) => state === "importing" || state === "erasing");
  const names = new Set([...served.keys(), ...ports.stopped(), ...moving.map(({ name }) => name)]);

  const items: ShopList["items"] = [];
  for (const name of [...names].sort()) {
    const tenant = served.get(name);
    const flow = tenant && (await ports.compiled.live(name).catch(() => undefined))?.flow;
    const state = entryOf(register, name)?.state ?? "active";
    items.push({
      name,
      title: tenant?.settings.name ?? (flow ? localize(flow.name, flow.languages[0]) : name),
      state: !tenant && (state === "active" || state === "suspended") ? "stopped" : state,
      is_live: flow !== undefined,
      owners: accounts.filter((account) => rolesOf(account, name).includes("owner")).map((account) => account.name),
    });
  }
  return { items };
}
