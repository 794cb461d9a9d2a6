import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { signedBy } from "#release";
import { isInUse, putBack, unlessDamaged } from "#store";
import { buildIndex } from "#worker";
import { BACKUP_NAME, entriesIn, type Head, headOf } from "../backup-file.ts";
import { CannotRun } from "../cannot-run.ts";
import { openLog } from "../log.ts";
import { count, rootOption } from "../project.ts";
import { existingSecrets, FOREIGN_SESSIONS, generatedSecrets, secretFile, writeSecrets } from "../secret.ts";
import { readSettings, type Settings } from "../settings.ts";
import { type Stores, withStores } from "../stores.ts";

export function restoreCommand(): Command {
  return new Command("restore")
    .description("put a backup into the store, and rebuild the index")
    .argument("<file>", "the backup, or a folder, for the latest in it")
    .addOption(rootOption())
    .option("--force", "replace the sessions and accounts that the store has")
    .option("--json", "print { sessions, erased } as JSON")
    .action(restore);
}

async function restore(place: string, { root, force, json }: { root: string; force?: boolean; json?: boolean }) {
  const settings = readSettings(root);
  const file = existsSync(place) && statSync(place).isDirectory() ? latestIn(place) : place;
  const head = await headOf(file);
  await withStores(settings, async (stores) => {
    if (!force && (await isInUse(stores.objects)))
      throw new CannotRun("The store has sessions or accounts. Back them up, then replace them with --force.");
    const { tenants, ahead } = await survey(stores, file);
    takeSecrets(settings, head);
    const spared = (key: string) => ahead.has(dirname(key)) && /\/(live|shelf|removed)\.json$/.test(key);
    const result = await putBack(stores.objects, entriesIn(file), spared);
    for (const tenant of tenants) stores.compiled.moved(tenant);
    const erased = result.erased > 0 ? ` ${count(result.erased, "session")} that had been erased since stayed so.` : "";
    console.log(
      json ? JSON.stringify(result) : `Restored ${count(result.sessions, "session")} as of ${head.at}.${erased}`,
    );

    await stores.index.reset();
    await buildIndex({ ...stores, log: openLog(settings) }, undefined, true);
    const secrets = existingSecrets(settings);
    const isVerified = secrets && (await signedBy(stores.sessions, secrets, tenants, 20)).foreign === 0;
    const where = head.secrets ? ` The backup's own is now in ${secretFile(settings)}.` : "";
    if (result.sessions > 0 && !isVerified) console.error(FOREIGN_SESSIONS + where);
  });
}

function latestIn(folder: string): string {
  const name = readdirSync(folder)
    .filter((each) => BACKUP_NAME.test(each))
    .sort()
    .at(-1);
  if (!name) throw new CannotRun(`There is no backup in ${folder}.`);
  return join(folder, name);
}

/** Reads the whole file before anything is written. `ahead` are the tenants that went on from it, and so may have recalls. */
async function survey({ versions }: Stores, file: string) {
  const [tenants, ahead] = [[] as string[], new Set<string>()];
  for await (const { key, body } of entriesIn(file)) {
    const name = /^tenants\/([^/]+)\/live\.json$/.exec(key)?.[1];
    if (!name) continue;
    tenants.push(decodeURIComponent(name));
    const present = await versions.pointer(decodeURIComponent(name)).catch(unlessDamaged);
    // Two histories that begin at the same moment are one installation's.
    if (present && body.includes(JSON.stringify(present.history[0]?.at))) ahead.add(dirname(key));
  }
  return { tenants, ahead };
}

/** The secret that servers here sign with stays, and the backup's verify beside it. */
function takeSecrets(settings: Settings, { secrets }: Head): void {
  if (!secrets) return;
  const { secret, old = [] } = generatedSecrets(settings) ?? secrets;
  const others = new Set([...old, secrets.secret, ...(secrets.old ?? [])].filter((each) => each !== secret));
  writeSecrets(settings, { secret, old: [...others] }, "next");
}
