import { Command } from "commander";
import { finishErasure, writeLog } from "#admin";
import { beginErasure, changeTenant, isDamage, readRegister, rebuildRegister } from "#store";
import { CannotRun } from "../cannot-run.ts";
import { openLog } from "../log.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { tenantsInFiles } from "../project.ts";
import { readSettings } from "../settings/settings.ts";
import { requireStore, withStores } from "../stores.ts";
import { requireStored } from "../tenants/require-stored.ts";

export const command = new Command("tenant").description("suspend, resume or erase a tenant; running servers follow");
const subcommand = (name: string, description: string) =>
  command.command(name).description(description).argument("<tenant>", "the tenant").addOption(rootOption());

subcommand("suspend", "turn its customers away, and keep all its data").action((name, options) =>
  change(name, "suspended", options),
);
subcommand("resume", "end a suspension").action((name, options) => change(name, "active", options));
subcommand("erase", "erase all that is stored of it, for good")
  .option("--confirm <tenant>", "its name again")
  .action(erase);
command
  .command("mend")
  .description("rebuild a damaged register of tenants from what is stored")
  .addOption(rootOption())
  .action(mend);

function settingsOf(root: string) {
  const settings = readSettings(root);
  requireStore(settings, settings.SENDA_STORE);
  return settings;
}

async function change(name: string, state: "active" | "suspended", { root }: CommonOptions) {
  await withStores(settingsOf(root), async (stores) => {
    await requireStored(stores.objects, name, ["active", "suspended"]);
    await changeTenant(stores, name, state);
    await writeLog(stores, name, { by: "cli", action: state === "active" ? "resumeTenant" : "suspendTenant" });
  });
  console.log(`"${name}" is ${state}.`);
}

async function erase(name: string, { root, confirm }: CommonOptions & { confirm?: string }) {
  const settings = settingsOf(root);
  await withStores(settings, async (stores) => {
    await requireStored(stores.objects, name, ["active", "suspended", "importing", "erasing"]);
    if (confirm !== name) throw new CannotRun(`This cannot be undone. To go on, add --confirm ${name}.`);
    await beginErasure(stores, name);
    await finishErasure({ ...stores, log: openLog(settings) }, name);
  });
  console.log(`"${name}" is erased. Its folders, and any backup or export, are yours to delete.`);
}

async function mend({ root }: CommonOptions) {
  const settings = settingsOf(root);
  await withStores(settings, async (stores) => {
    const register = await readRegister(stores.objects).catch((error) => {
      if (!isDamage(error)) throw error;
    });
    if (register) return console.log("The register of tenants is sound, and was left as it is.");
    const stored = await stores.versions.tenants();
    await rebuildRegister(stores, stored, await tenantsInFiles(settings));
    console.log(`These tenants are active: ${stored.join(", ")}. Suspend or erase again any that should not be.`);
  });
}
