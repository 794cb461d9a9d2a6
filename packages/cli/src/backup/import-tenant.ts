import { writeLog } from "#admin";
import { listTenants } from "#flow";
import { Customer, type ImportedTenant, StoredVersion, Thread } from "#protocol";
import { openSettings, settingsFromExport } from "#release";
import {
  announceWork,
  type BackupEntry,
  beginImport,
  changeTenant,
  deleteTenant,
  entryOf,
  hasStoredObjects,
  LaterFormat,
  parseBackupEntry,
  readRegister,
  Session,
  storedSettingsOf,
  wasErased,
} from "#store";
import { indexTenant } from "#worker";
import { CannotRun } from "../cannot-run.ts";
import { type ExportFile, entriesOfExport, headOfExport, ImportRefused, notOwn } from "./export-file.ts";
import { kindOf, type MovingPorts, mayTravel } from "./travelling.ts";
import { writeImported } from "./write-imported.ts";

/**
 * Makes a tenant from an export. All of the file is checked before anything is written, and the tenant is served only
 * once all is written, so an import that is cut short can simply be run again.
 */
export async function importTenant(ports: MovingPorts, file: ExportFile, by: string): Promise<ImportedTenant> {
  const head = await headOfExport(file);
  const { tenant } = head;
  for await (const entry of entriesOfExport(file, tenant)) checkEntry(file.name, tenant, entry);
  const settings = settingsFromExport(head.settings);
  if (!settings) throw new ImportRefused("export_damaged", `The settings in ${file.name} have errors.`);

  const revision = !(await isTaken(ports, tenant)) && (await beginImport(ports, tenant));
  if (!revision)
    throw new ImportRefused(
      "export_name_taken",
      `This server has a tenant called "${tenant}", or what it stored. Erase that first.`,
    );
  async function check() {
    if (entryOf(await readRegister(ports.objects), tenant)?.revision !== revision)
      throw new ImportRefused("export_name_taken", `"${tenant}" was erased or imported by someone else meanwhile.`);
  }
  await deleteTenant(ports, tenant, check);
  const sessions = await writeImported({ ...ports, head }, entriesOfExport(file, tenant), check);
  await storedSettingsOf(ports.objects, tenant).put(settings.stored);
  await writeLog(ports, tenant, { by, action: "importTenant", target: head.at });
  await indexTenant(ports, tenant);
  await check();
  await changeTenant(ports, tenant, "active");
  await announceWork(ports.objects, ports.markers.pubsub, tenant);
  return {
    tenant,
    sessions,
    secrets: [...new Set([...settings.toType, ...signingSecretKeys(tenant, settings.stored)])],
  };
}

/** The dotted keys of the secrets that sign the webhook and the endpoints. A default one is derived from the server's own secret, so it differs here. */
function signingSecretKeys(tenant: string, stored: Parameters<typeof openSettings>[2]): string[] {
  const { webhook, endpoints } = openSettings(undefined, tenant, stored);
  return [...(webhook ? ["webhook"] : []), ...[...endpoints.keys()].map((name) => `endpoints.${name}`)].map(
    (key) => `${key}.secret`,
  );
}

/** A document that was damaged on the first server comes as it is, so that the audit still finds it. */
function checkEntry(file: string, tenant: string, entry: BackupEntry) {
  const { key, body } = entry;
  const kind = kindOf(key);
  if (!mayTravel(key)) throw notOwn(file, tenant, `"${key}"`);
  try {
    if (kind === "versions") parseBackupEntry(StoredVersion, entry);
    if (kind === "threads") parseBackupEntry(Thread, entry);
    if (kind === "customers") parseBackupEntry(Customer, entry);
    if (kind !== "sessions" || body.length === 0) return;
    if ((Session.headIn(body)?.tenant ?? tenant) !== tenant)
      throw notOwn(file, tenant, "another tenant's conversation");
    if (Session.parse(key, body, "").head.tenant !== tenant)
      throw notOwn(file, tenant, "another tenant's conversation");
  } catch (error) {
    if (error instanceof LaterFormat) throw new ImportRefused("export_too_new", `In ${file}, ${error.message}`);
    if (error instanceof CannotRun) throw error;
  }
}

/** What an earlier import left unfinished does not take the name. */
async function isTaken({ objects, root }: MovingPorts, tenant: string): Promise<boolean> {
  const register = await readRegister(objects);
  if (entryOf(register, tenant)) return entryOf(register, tenant)?.state !== "importing";
  const folders = (await listTenants(root)).filter((name) => !wasErased(register, name));
  const names = [...folders, ...register.tenants.map(({ name }) => name)];
  return names.some((name) => name.toLowerCase() === tenant.toLowerCase()) || hasStoredObjects(objects, tenant);
}
