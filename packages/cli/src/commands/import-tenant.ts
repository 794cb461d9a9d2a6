import { createReadStream } from "node:fs";
import { Command } from "commander";
import { importTenant } from "../backup/import-tenant.ts";
import { movingPorts } from "../backup/travelling.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { signingSecrets } from "../settings/secret.ts";
import { readSettings } from "../settings/settings.ts";
import { withStores } from "../stores.ts";
import { count } from "../terminal/text.ts";

export const command = new Command("import-tenant")
  .description("make a tenant from another server's export; running servers take it up at once")
  .argument("<file>", "what `senda export` or the console wrote")
  .addOption(rootOption())
  .option("--json", "print { tenant, sessions, secrets } as JSON")
  .action(importFromFile);

async function importFromFile(name: string, { root, json }: CommonOptions) {
  const settings = readSettings(root);
  const imported = await withStores(settings, async (stores) => {
    const ports = movingPorts(settings, stores, await signingSecrets(settings, stores.sessions));
    return importTenant(ports, { name, bytes: () => createReadStream(name) }, "cli");
  });
  const { tenant, sessions, secrets } = imported;
  console.log(json ? JSON.stringify(imported) : `Imported "${tenant}", with ${count(sessions, "session")}.`);
  console.error("Accounts and tokens stay on the other server, so invite its staff again.");
  if (secrets.length > 0) console.error(`These secrets must be typed again in its Settings: ${secrets.join(", ")}.`);
}
