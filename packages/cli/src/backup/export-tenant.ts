import { cardsOf, hasStopped, recipientOf, reminderAddressHistory, stopToken } from "#conversation";
import { yieldToEventLoop } from "#pool";
import { Thread } from "#protocol";
import { loadSettings, settingsForExport } from "#release";
import {
  allSecrets,
  type BackupEntry,
  carriedKeysKey,
  carriedLinkKey,
  folderOf,
  ignoreUnreadable,
  keyOf,
  nameInKey,
  parseBackupEntry,
  Session,
  signedAnew,
  tenantEntries,
} from "#store";
import { newSecret } from "../settings/secret.ts";
import { exportLines } from "./export-file.ts";
import { documentEntry, kindOf, type MovingPorts, mayTravel, versionSignedAnew } from "./travelling.ts";

/**
 * The lines of a tenant's export. Nothing in it is signed with the server's secret or named by it, so it can be read on
 * any server, and tells its holder nothing with which to forge on this one.
 */
export async function* exportTenant(ports: MovingPorts, tenant: string): AsyncIterable<string> {
  const head = {
    at: ports.now().toISOString(),
    tenant,
    signed_with: newSecret(),
    settings: settingsForExport(await loadSettings(ports, tenant)),
  };
  yield* exportLines(head, entries(ports, tenant, head.signed_with));
}

async function* entries(ports: MovingPorts, tenant: string, signer: string): AsyncIterable<BackupEntry> {
  yield documentEntry(carriedKeysKey(tenant), { keys: await ports.sessions.moves.hashKeys(ports, tenant) });
  for await (const entry of tenantEntries(ports.objects, tenant)) {
    const kind = kindOf(entry.key);
    if (!mayTravel(entry.key) || kind === "customers" || kind === "carried-keys") continue;
    if (kind === "sessions") yield* ofSession(ports, tenant, entry, signer);
    else if (kind === "threads") yield* ofThread(ports, tenant, entry);
    else yield kind === "versions" ? versionSignedAnew(entry, tenant, ports.auditSecrets, signer) : entry;
    await yieldToEventLoop();
  }
}

/** A session, and what the next server needs to know the links that this one has given out for it. */
async function* ofSession(ports: MovingPorts, tenant: string, entry: BackupEntry, signer: string) {
  const { key, body } = entry;
  const session = Session.parseIfReadable(key, body);
  // Another tenant's document, put here by mistake.
  if (((session?.head ?? Session.headIn(body))?.tenant ?? tenant) !== tenant) return;
  yield session ? { key, body: signedAnew(session, body, ports.auditSecrets, signer) } : entry;

  const turns = session?.readableTurns() ?? [];
  for (const [turn, stored] of turns.entries())
    for (const [card, { ref }] of cardsOf(stored).entries())
      if (ref) yield documentEntry(carriedLinkKey(tenant, ref), { card: { id: nameInKey(key), turn, card } });

  const { current, withdrawn } = reminderAddressHistory(turns);
  for (const { address } of current ? [...withdrawn, current] : withdrawn) {
    for (const secret of allSecrets(ports))
      yield documentEntry(carriedLinkKey(tenant, stopToken(secret, tenant, address)), {});
    // A stop may be named by a hash made with the server's secret, which is not exported. So it is named anew from its address.
    const stop = keyOf(folderOf(tenant, "stops"), recipientOf(ports.secret, tenant, address));
    if (await hasStopped(ports, tenant, address).catch(ignoreUnreadable))
      yield documentEntry(stop, { at: ports.now().toISOString() });
  }
}

/** A customer's documents are named by the secret, so each thread is followed by its customer's, under the session's id. */
async function* ofThread({ sessions }: MovingPorts, tenant: string, entry: BackupEntry): AsyncGenerator<BackupEntry> {
  const thread = parseBackupEntry(Thread, entry);
  if (!thread) return yield entry;
  yield documentEntry(entry.key, { ...thread, names: [], holder: undefined, held_until: 0 });
  const id = decodeURIComponent(entry.key.split("/")[3] ?? "");
  for (const name of thread.names) {
    const customer = await sessions.customers.at(tenant, name).get().catch(ignoreUnreadable);
    if (customer?.sessions.includes(id)) return yield documentEntry(keyOf(folderOf(tenant, "customers"), id), customer);
  }
}
