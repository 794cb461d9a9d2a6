import type { ErasingPorts } from "#admin";
import { withRedactionSignedAnew } from "#privacy";
import { StoredVersion } from "#protocol";
import { type BackupEntry, parseBackupEntry, type Secrets } from "#store";
import { openLog } from "../log.ts";
import { auditSecrets } from "../settings/secret.ts";
import type { Settings } from "../settings/settings.ts";
import type { Stores } from "../stores.ts";

export interface MovingPorts extends Secrets, ErasingPorts {
  /** Every secret that a stored turn may have been signed with. */
  readonly auditSecrets: Secrets;
  /** The project's folder, whose tenants' names are taken. */
  readonly root: string;
}

export const movingPorts = (
  settings: Settings,
  stores: Stores,
  secrets: Secrets,
  log = openLog(settings),
): MovingPorts => ({
  ...stores,
  ...secrets,
  auditSecrets: auditSecrets(settings, secrets),
  root: settings.root,
  log,
});

/**
 * What of a tenant's folder is bound to one server: ways in, answers that are kept for a repeated request, what is
 * failing there, and the settings, which go in the export's head without their secrets.
 */
const NOT_EXPORTED = new Set(["tokens", "invitations", "receipts", "troubles", "settings"]);

/** The folder or the document of a tenant's that a key lies in. Undefined for a marker or an entry of the schedule. */
export const kindOf = (key: string) => /^tenants\/[^/]+\/([^/.]+)/.exec(key)?.[1];

export const mayTravel = (key: string) => !NOT_EXPORTED.has(kindOf(key) ?? "");

/** A version's entry, with any erasure that `from` has signed now signed by `to`. */
export function versionSignedAnew(entry: BackupEntry, tenant: string, from: Secrets, to: string): BackupEntry {
  const version = parseBackupEntry(StoredVersion, entry);
  if (!version?.redaction) return entry;
  return { ...entry, body: Buffer.from(JSON.stringify(withRedactionSignedAnew(version, tenant, from, to))) };
}

export const documentEntry = (key: string, content: object): BackupEntry => ({
  key,
  body: Buffer.from(JSON.stringify({ format: 1, ...content })),
});
