import { customerNames } from "#orchestrator";
import { batches } from "#pool";
import { Customer, Delivery, Thread } from "#protocol";
import {
  type BackupEntry,
  ignoreUnreadable,
  nameInKey,
  parseBackupEntry,
  Session,
  sessionKeyOf,
  signedAnew,
} from "#store";
import type { ExportHead } from "./export-file.ts";
import { documentEntry, kindOf, type MovingPorts, versionSignedAnew } from "./travelling.ts";

const AT_ONCE = 16;

interface Scope extends MovingPorts {
  readonly head: ExportHead;
}

/** Writes an export's entries, signed and named by this server's secret. `check` runs before each few, and may throw. */
export async function writeImported(scope: Scope, entries: AsyncIterable<BackupEntry>, check: () => Promise<void>) {
  let sessions = 0;
  for await (const some of batches(entries, AT_ONCE)) {
    await check();
    const of = (kind: string) => some.filter(({ key }) => kindOf(key) === kind);
    const [own, customers] = [of("sessions"), of("customers")];
    const rest = some.filter((entry) => !own.includes(entry) && !customers.includes(entry));
    // Each of these needs those before it.
    await Promise.all(own.map((entry) => writeSession(scope, entry)));
    await Promise.all(rest.map((entry) => writeOther(scope, entry)));
    for (const entry of customers) await writeCustomer(scope, entry);
    sessions += own.filter(({ body }) => body.length > 0).length;
  }
  return sessions;
}

function writeSession({ objects, secret, head }: Scope, { key, body }: BackupEntry) {
  const session = Session.parseIfReadable(key, body);
  return objects.put(key, session ? signedAnew(session, body, { secret: head.signed_with }, secret) : body);
}

async function writeOther(scope: Scope, entry: BackupEntry) {
  const { objects, secret, head } = scope;
  const owner = sessionKeyOf(entry.key);
  const isVersion = kindOf(entry.key) === "versions";
  const written = owner
    ? await trimmedToSession(scope, entry, owner)
    : isVersion
      ? versionSignedAnew(entry, head.tenant, { secret: head.signed_with }, secret)
      : entry;
  if (written) await objects.put(written.key, written.body);
}

/**
 * The first server went on while it exported, so a derived document may be of a session that the export lacks, or of
 * later turns than it has. Those turns' numbers will be used again here, and must not count as sent.
 */
async function trimmedToSession({ objects, secret, head }: Scope, entry: BackupEntry, owner: string) {
  const stored = await objects.get(owner);
  if (!stored?.body.length) return undefined;
  const kind = kindOf(entry.key);
  const session = (kind === "threads" || kind === "deliveries") && Session.parseIfReadable(owner, stored.body);
  if (!session) return entry;
  const count = session.readableTurns().length;
  if (kind === "deliveries") return (parseBackupEntry(Delivery, entry)?.event.turn ?? 0) < count ? entry : undefined;
  const [thread, { channel }] = [parseBackupEntry(Thread, entry), session.head];
  if (!thread || !channel) return entry;
  return documentEntry(entry.key, {
    ...thread,
    names: customerNames(secret, head.tenant, channel, thread.address),
    next: Math.min(thread.next, count),
    sent: thread.sent.filter(({ turn }) => turn < count),
  });
}

async function writeCustomer({ sessions, head: { tenant } }: Scope, entry: BackupEntry) {
  const thread = await sessions.thread(tenant, nameInKey(entry.key)).get().catch(ignoreUnreadable);
  const listed = parseBackupEntry(Customer, entry)?.sessions ?? [];
  for (const name of thread?.names ?? [])
    await sessions.customers
      .at(tenant, name)
      .update((held) => (listed.length > (held?.sessions.length ?? 0) ? { sessions: listed } : undefined));
}
