import { type AdminPorts, adminApi, consolePages, setUpToken } from "#admin";
import { faultOf } from "#http";
import { release, shipped } from "../installation.ts";
import { now } from "../stores.ts";
import { reviewOnDemand } from "./reviewer.ts";
import type { Role, Runtime } from "./runtime.ts";

export function adminRole(runtime: Runtime): Role {
  const { stores, tenants, settings, secret, counters, log } = runtime;
  const ports: AdminPorts = {
    ...stores,
    writer: runtime.writer(),
    tenant: tenants.get,
    tenants: () => tenants.serving(),
    review: reviewOnDemand(runtime),
    counters,
    secret,
    token: settings.SENDA_ADMIN_TOKEN,
    release,
    log,
    now,
  };

  /** The token is in the fragment, which a browser sends to no server and no proxy logs. */
  async function announce(own: string): Promise<void> {
    const url = settings.SENDA_PUBLIC_URL ? new URL(settings.SENDA_PUBLIC_URL).origin : own;
    const token = await setUpToken(ports).catch((error) => log.warn({ fault: faultOf(error) }, "no set-up link"));
    const first = `No account exists yet. This link makes the first, and works once:\n  ${url}/admin/set-up#token=${token}`;
    console.log(token ? first : `The console is at ${url}/admin`);
  }

  return { routes: [adminApi(ports), consolePages(shipped("dist", "console"))], run: announce };
}
