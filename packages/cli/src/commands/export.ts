import { createReadStream, existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { Command } from "commander";
import { writeLog } from "#admin";
import { headOfExport } from "../backup/export-file.ts";
import { exportTenant } from "../backup/export-tenant.ts";
import { writeLines } from "../backup/gzipped-lines.ts";
import { movingPorts } from "../backup/travelling.ts";
import { CannotRun } from "../cannot-run.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { signingSecrets } from "../settings/secret.ts";
import { readSettings } from "../settings/settings.ts";
import { requireStore, withStores } from "../stores.ts";
import { requireStored } from "../tenants/require-stored.ts";

export const command = new Command("export")
  .description("write all that is one tenant's to a file, for another server; servers may keep running")
  .argument("<tenant>", "the tenant")
  .argument("<file>", "the file to write, such as shop.jsonl.gz")
  .addOption(rootOption())
  .option("--json", "print { file } as JSON")
  .action(exportToFile);

async function exportToFile(tenant: string, place: string, { root, json }: CommonOptions) {
  const settings = readSettings(root);
  requireStore(settings, settings.SENDA_STORE);
  const file = resolve(place);
  if (!(await mayReplace(file, tenant)))
    throw new CannotRun(`${file} is there already, and is no earlier export of "${tenant}". Name another file.`);
  await withStores(settings, async (stores) => {
    await requireStored(stores.objects, tenant, ["active", "suspended"]);
    const ports = movingPorts(settings, stores, await signingSecrets(settings, stores.sessions));
    await writeLog(stores, tenant, { by: "cli", action: "exportTenant" });
    await writeLines(file, exportTenant(ports, tenant));
  });
  console.log(json ? JSON.stringify({ file }) : `Wrote "${tenant}" to ${file}`);
  console.error(
    "It holds customers' words, so keep it safe. It holds no account, token or secret. " +
      "On the other server, run `senda import-tenant` with it.",
  );
}

async function mayReplace(file: string, tenant: string): Promise<boolean> {
  if (!existsSync(file)) return true;
  const found = statSync(file);
  if (!found.isFile() || found.size === 0) return found.isFile();
  const head = await headOfExport({ name: file, bytes: () => createReadStream(file) }).catch(() => undefined);
  return head?.tenant === tenant;
}
