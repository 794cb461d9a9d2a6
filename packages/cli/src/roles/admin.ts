import { Accounts, type AdminPorts, adminApi, consolePages, setUpToken } from "#admin";
import { connectionCache } from "#channel";
import { faultOf } from "#pool";
import { testWebhook } from "#worker";
import { movingByApi } from "../backup/moving-by-api.ts";
import { movingPorts } from "../backup/travelling.ts";
import { shipped } from "../installation.ts";
import { modelFault } from "../models/choose-model.ts";
import { mailerOf } from "../settings/mail.ts";
import { proxyOf } from "../settings/proxy.ts";
import { publicUrlOf } from "../settings/settings.ts";
import { reviewOnDemand } from "./reviewer.ts";
import type { Role, Runtime } from "./runtime.ts";

export function adminRole(runtime: Runtime): Role {
  const { stores, tenants, settings, secrets, counters, log } = runtime;
  let ownUrl = "";
  const ports: AdminPorts = {
    ...stores,
    writer: runtime.writer(),
    tenant: tenants.get,
    tenants: () => tenants.serving(),
    stopped: () => tenants.stopped(),
    moving: movingByApi(movingPorts(settings, stores, secrets, log), settings.dataDir),
    refresh: tenants.refresh,
    modelFault: (choice) => modelFault(settings, choice),
    mailer: mailerOf(settings),
    publicUrl: () => publicUrlOf(settings, ownUrl),
    connections: connectionCache(settings.variables),
    testWebhook: (tenant, webhook) =>
      testWebhook({ ...ports, secretOf: (name) => settings.variables[name] }, tenant, webhook),
    review: reviewOnDemand(runtime),
    examples: shipped(),
    chatUrl: settings.SENDA_CHAT_URL,
    proxy: proxyOf(settings),
    counters,
    ...secrets,
    token: settings.SENDA_ADMIN_TOKEN,
    log,
  };

  /** The token is in the fragment, which a browser sends to no server and no proxy logs. */
  async function announce(own: string) {
    ownUrl = own;
    const url = ports.publicUrl();
    const token = await setUpToken(ports).catch((error) => log.warn({ fault: faultOf(error) }, "no set-up link"));
    const first = `No account exists yet. This link makes the first, and works once:\n  ${url}/admin/set-up#token=${token}`;
    console.log(token ? first : `The console is at ${url}/admin`);
    if (token === null) await askForOperator().catch((error) => log.warn({ fault: faultOf(error) }, "no owners read"));
  }

  /** An upgrade makes nobody the operator, who would gain every tenant. An operator can invite each tenant's owner. */
  async function askForOperator() {
    const accounts = new Accounts(stores);
    for await (const { operator } of accounts.all()) if (operator) return;
    console.error("No account is the operator, who makes tenants and owns them all. Run `senda user operator NAME`.");
    for (const { name } of tenants.serving()) {
      if ((await accounts.holding(name, "owner")).length > 0) continue;
      console.error(
        `"${name}" has no owner. Run \`senda user role NAME --tenant ${name} --role owner\`, or \`user add\` for a new account.`,
      );
    }
  }

  return { routes: [adminApi(ports), consolePages(shipped("dist", "console"))], run: announce };
}
