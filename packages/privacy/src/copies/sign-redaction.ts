import { createHmac } from "node:crypto";
import { hashSources, type Sources } from "#flow";
import type { StoredVersion } from "#protocol";
import { allSecrets, type Secrets } from "#store";

type Redaction = NonNullable<StoredVersion["redaction"]>;
type Signed = NonNullable<Redaction["unchecked"]>;

const macOf = (secret: string, tenant: string, id: string, hash: string, before: Signed) =>
  createHmac("sha256", secret)
    .update(JSON.stringify(["redaction", tenant, id, hash, before.map((each) => [each.hash, each.mac])]))
    .digest("base64url");

/** Oldest first. Each signature covers those before it, so none can be left out. */
const signaturesOf = (redaction: Redaction | undefined): Signed =>
  redaction ? [...(redaction.unchecked ?? []), { hash: redaction.hash, mac: redaction.mac }] : [];

/** Whether a version's files are those that its id names, or those that it says an erasure left. */
export const isVersionIntact = ({ id, sources, redaction }: StoredVersion) =>
  hashSources(sources) === (redaction?.hash ?? id);

export const isRedactionSigned = (secrets: Secrets, tenant: string, { id, redaction }: StoredVersion) =>
  signaturesOf(redaction).every(({ hash, mac }, at, all) =>
    allSecrets(secrets).some((secret) => macOf(secret, tenant, id, hash, all.slice(0, at)) === mac),
  );

/** The version with these files, under its old id. The new signature hides no earlier tampering from the audit. */
export function withRedactedSources(
  secrets: Secrets,
  tenant: string,
  version: StoredVersion,
  sources: Sources,
): StoredVersion {
  if (!isVersionIntact(version)) return { ...version, sources };
  const hash = hashSources(sources);
  // Signatures that do not verify may be forged, or made with a secret that only the audit is given.
  const unchecked = isRedactionSigned(secrets, tenant, version) ? undefined : signaturesOf(version.redaction);
  const mac = macOf(secrets.secret, tenant, version.id, hash, unchecked ?? []);
  return { ...version, sources, redaction: { hash, mac, unchecked } };
}

/** The version with its erasure signed by the secret `to`, for a move to another server. One that does not verify stays so. */
export function withRedactionSignedAnew(version: StoredVersion, tenant: string, from: Secrets, to: string) {
  if (!version.redaction || !isRedactionSigned(from, tenant, version)) return version;
  const { hash } = version.redaction;
  return { ...version, redaction: { hash, mac: macOf(to, tenant, version.id, hash, []) } };
}
