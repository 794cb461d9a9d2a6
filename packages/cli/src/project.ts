import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { listTenants, loadTenant } from "#flow";
import { CannotRun } from "./cannot-run.ts";
import { readSettings, type Settings } from "./settings/settings.ts";
import { hasStore } from "./stores.ts";
import { describeFindings } from "./terminal/text.ts";

const foldersIn = (root: string) =>
  listTenants(root).catch((error: Error) => {
    throw new CannotRun(`The flows folder cannot be read: ${error.message}`);
  });

/** The tenant that was named, or all of them. */
export async function chooseTenants(root: string, wanted?: string): Promise<string[]> {
  const tenants = await foldersIn(root);
  if (tenants.length === 0) {
    throw new CannotRun(`There is no flows/<tenant>/ folder in ${root}. Pass --root, or start with "senda init".`);
  }
  return onlyWanted(tenants, wanted);
}

/** All of `tenants`, or only the one `wanted`, which must be among them. */
export function onlyWanted(tenants: string[], wanted: string | undefined): string[] {
  if (wanted === undefined) return tenants;
  if (tenants.includes(wanted)) return [wanted];
  throw new CannotRun(`No tenant is called "${wanted}". The tenants are: ${tenants.join(", ")}.`);
}

/** For a server, which may have no tenant yet, or only those that its store holds. */
export async function tenantsInFiles(settings: Settings): Promise<string[]> {
  const { root, SENDA_ADMIN_TOKEN } = settings;
  const isRunByApi = Boolean(SENDA_ADMIN_TOKEN) && existsSync(root);
  if (existsSync(join(root, "flows")) || hasStore(settings) || isRunByApi) return foldersIn(root);
  throw new CannotRun(
    `There is no flows/ folder in ${root}. Pass --root, start with "senda init", or make that folder to begin with no tenant.`,
  );
}

/** Throws unless `root` is a project that has this tenant. */
export async function projectSettings(root: string, tenant?: string) {
  const settings = readSettings(root);
  await chooseTenants(settings.root, tenant);
  return settings;
}

export type OpenedTenant = Awaited<ReturnType<typeof openTenant>>;

/** The tenant as its files stand. `choice` is the `model` of its tenant.yaml. */
export async function openTenant(folder: string, tenant: string) {
  const root = resolve(folder);
  await chooseTenants(root, tenant);
  const { version, settings, findings, texts } = await loadTenant(root, tenant);
  if (!version) throw new CannotRun(`The flow has errors.\n\n${describeFindings(tenant, findings, texts)}`);
  return { root, tenant, version, choice: settings.model };
}
