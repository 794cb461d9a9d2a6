import type { Version } from "#engine";
import { settingsFor, type TenantSettings } from "#flow";
import type { StoredSettings } from "#protocol";
import { allSecrets, isDamage, type ObjectStore, type Secrets, seal, storedSettingsOf, unseal } from "#store";

export type Stored = Omit<StoredSettings, "format">;

export const NO_SETTINGS: Stored = { text: "" };

/** Damaged settings read as none, so that their owner can still sign in and give them again. */
export async function loadSettings({ objects }: { readonly objects: ObjectStore }, tenant: string): Promise<Stored> {
  const stored = await storedSettingsOf(objects, tenant)
    .get()
    .catch((error) => {
      if (!isDamage(error)) throw error;
    });
  return stored ?? NO_SETTINGS;
}

/** The tenant.yaml that was last published. */
export const diskTextOf = ({ disk_text, text }: Stored) => disk_text ?? text;

const purposeOf = (tenant: string, key: string) => JSON.stringify(["setting", tenant, key]);

export const sealSecret = ({ secret }: Secrets, tenant: string, key: string, value: string) =>
  seal(secret, purposeOf(tenant, key), value);

/** By dotted key, without those that none of the server's secrets opens. */
export function openSecrets(secrets: Secrets | undefined, tenant: string, stored: Stored): Record<string, string> {
  const candidates = secrets ? allSecrets(secrets) : [];
  const opened = Object.entries(stored.secrets ?? {}).flatMap(([key, sealed]) =>
    candidates.flatMap((secret) => unseal(secret, purposeOf(tenant, key), sealed) ?? []).map((value) => [key, value]),
  );
  return Object.fromEntries(opened);
}

export function openSettings(
  secrets: Secrets | undefined,
  tenant: string,
  stored: Stored,
  version?: Version | null,
): TenantSettings {
  return settingsFor(version, stored.text, openSecrets(secrets, tenant, stored));
}
