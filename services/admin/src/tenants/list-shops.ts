import { localize } from "#engine";
import type { ShopList } from "#protocol";
import { entryOf, readRegister } from "#store";
import { rolesOf } from "../accounts/account.ts";
import { Accounts } from "../accounts/accounts.ts";
import type { AdminPorts } from "../ports.ts";

/** Those that are served, stopped, on their way in or out, or only stored. */
export async function listShops(ports: AdminPorts): Promise<ShopList> {
  const register = await readRegister(ports.objects);
  const accounts = [];
  for await (const account of new Accounts(ports).all()) accounts.push(account);
  const served = new Map(ports.tenants().map((tenant) => [tenant.name, tenant]));
  const moving = register.tenants.filter(({ state }) => state === "importing" || state === "erasing");
  const [stopped, stored] = [ports.stopped(), await ports.versions.tenants()];
  const names = new Set([...served.keys(), ...stopped, ...moving.map(({ name }) => name), ...stored]);

  const items: ShopList["items"] = [];
  for (const name of [...names].sort()) {
    const tenant = served.get(name);
    const flow = tenant && (await ports.compiled.live(name).catch(() => undefined))?.flow;
    const state = entryOf(register, name)?.state ?? "active";
    const whyNotServed = stopped.includes(name) ? "stopped" : "no_folder";
    items.push({
      name,
      title: tenant?.settings.name ?? (flow ? localize(flow.name, flow.languages[0]) : name),
      state: !tenant && (state === "active" || state === "suspended") ? whyNotServed : state,
      is_live: flow !== undefined,
      owners: accounts.filter((account) => rolesOf(account, name).includes("owner")).map((account) => account.name),
    });
  }
  return { items };
}
