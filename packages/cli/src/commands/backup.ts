import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { backupEntries } from "#store";
import { headOf, writeBackup } from "../backup/backup-file.ts";
import { CannotRun } from "../cannot-run.ts";
import { type CommonOptions, rootOption } from "../options.ts";
import { secretFile } from "../settings/secret.ts";
import { readSettings } from "../settings/settings.ts";
import { requireStore, withStores } from "../stores.ts";
import { count } from "../terminal/text.ts";

export const command = new Command("backup")
  .description("write all that is stored, but not the secret, to one file; servers may keep running")
  .argument("[file]", "the file, or a folder for one that is named by the time", ".")
  .addOption(rootOption())
  .option("--json", "print { file, objects } as JSON")
  .action(backup);

async function backup(place: string, { root, json }: CommonOptions) {
  const settings = readSettings(root);
  requireStore(settings, settings.SENDA_STORE);
  const at = new Date().toISOString();
  const found = existsSync(place) ? statSync(place) : undefined;
  const isFolder = found?.isDirectory() ?? /[\\/]$/.test(place);
  const file = resolve(isFolder ? join(place, `senda-backup-${at.replace(/[:.]/g, "-")}.jsonl.gz`) : place);
  if (found && !isFolder && !(found.isFile() && (found.size === 0 || (await headOf(file).catch(() => false)))))
    throw new CannotRun(`${file} is there already, and is no earlier backup. Name another file.`);

  // By the store's clock, since a restore compares it with the times at which tenants were erased.
  const objects = await withStores(settings, ({ objects, now }) =>
    writeBackup(file, { at: now().toISOString() }, backupEntries(objects)),
  );
  console.log(json ? JSON.stringify({ file, objects }) : `Wrote ${count(objects, "object")} to ${file}`);
  const secret = settings.SENDA_SECRET ? "SENDA_SECRET" : secretFile(settings);
  console.error(
    "It holds customers' words, so keep it safe. It does not hold the signing secret, which a restore on another " +
      `machine needs: keep a copy of ${secret} apart from it.`,
  );
}
