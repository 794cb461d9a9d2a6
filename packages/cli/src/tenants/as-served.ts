import type { Version } from "#engine";
import { type Finding, loadTenant, type Sources, type TenantSettings } from "#flow";
import { liveVersion, loadSettings, mergeSettingsFile, openSettings } from "#release";
import { readRegister } from "#store";
import { onlyWanted, tenantsInFiles } from "../project.ts";
import { existingSecrets } from "../settings/secret.ts";
import type { Settings } from "../settings/settings.ts";
import { hasStore, type Stores, withStores } from "../stores.ts";
import { existingTenants } from "./existing-tenants.ts";

/** A tenant as a server that started now would have it. */
export interface AsServed {
  readonly name: string;
  /** That of its files or, if it has no flow in files, the live one. Null if they have errors, or nothing is live. */
  readonly version: Version | null;
  readonly settings: TenantSettings;
  /** Absent for a tenant that is only in the store. */
  readonly files?: { readonly findings: Finding[]; readonly texts: Sources };
}

/** Those in files and those in the store, or only the one `wanted`. Nothing is published. */
export async function tenantsAsServed(settings: Settings, wanted?: string): Promise<AsServed[]> {
  if (!hasStore(settings)) return tenantsInFilesAlone(settings, wanted);
  const folders = await tenantsInFiles(settings);
  return withStores(settings, async (stores) => {
    const { inFiles, all } = existingTenants(await readRegister(stores.objects), folders);
    const names = onlyWanted(all, wanted);
    return Promise.all(names.map((name) => asServed(settings, stores, name, inFiles.includes(name))));
  });
}

export const tenantAsServed = async (settings: Settings, name: string) =>
  (await tenantsAsServed(settings, name))[0] as AsServed;

/** For a store that does not exist yet, or does not answer. */
export async function tenantsInFilesAlone(settings: Settings, wanted?: string): Promise<AsServed[]> {
  const names = onlyWanted(await tenantsInFiles(settings), wanted);
  return Promise.all(
    names.map(async (name) => {
      const { version, settings: own, findings, texts } = await loadTenant(settings.root, name);
      return { name, version, settings: own, files: { findings, texts } };
    }),
  );
}

async function asServed(settings: Settings, stores: Stores, name: string, hasFiles: boolean): Promise<AsServed> {
  const held = await loadSettings(stores, name);
  const loaded = hasFiles ? await loadTenant(settings.root, name) : undefined;
  const stored =
    loaded?.settingsText === undefined ? held : mergeSettingsFile(held, settings.root, loaded.settingsText);
  const live = loaded?.sources["flows.yaml"] === undefined ? await liveVersion(stores, name) : undefined;
  const version = live ?? loaded?.version ?? null;
  const files = loaded && !live ? { findings: loaded.findings, texts: loaded.texts } : undefined;
  return { name, version, settings: openSettings(existingSecrets(settings), name, stored, version), files };
}
