import { Readable } from "node:stream";
import { batches } from "#pool";
import { Customer, ErasedWords, StoredLogo, StoredSettings, Thread } from "#protocol";
import { Document, type Schema } from "../documents/document.ts";
import { type Key, ROOTS } from "../documents/keys.ts";
import { ignoreUnreadable, isDamage, type ObjectStore, UnreadableDocument } from "../objects/object-store.ts";
import { parseMarkerKey } from "../outbox/marker.ts";
import { parseEntryKey } from "../outbox/schedule.ts";
import { Session } from "../sessions/session.ts";
import { REMINDER_RECEIPT, sessionKey, sessionKeyOf } from "../sessions/sessions.ts";
import { mergeErasedWords } from "../tenants/copies.ts";
import { type BackupEntry, isSession, keysOf, parseBackupEntry } from "./backup.ts";

const AT_ONCE = 16;

/** Left alone, for the caller to merge: accounts, their set-up link, the register of tenants, and what each tenant serves. No invitation comes back. */
const MERGED = /^(accounts\/|(set-up|tenants)\.json$|tenants\/[^/]+\/(invitations\/|(live|shelf|removed)\.json$))/;
/** Versions, the audit log, API tokens, the records of erased messages and words and of who said stop, the receipts of reports, and the settings with their logo. */
const NEVER_DELETED =
  /^tenants\/[^/]+\/(versions\/|log\/|tokens\/|erased-messages\/|stops\/|reports\/|(erased-words|settings|logo)\.json$)/;

/** Whether a session must stay as it is, because the backup's would undo a lock-out. The backup may have none. */
type MustStay = (present: Session, backedUp: Session | undefined) => Promise<boolean>;

type Verdict = "restored" | "erased" | "kept" | "deleted";

/**
 * Makes a store hold these entries and no others, but for what is `MERGED`, `NEVER_DELETED` or spared. A session that was
 * erased, or must stay, is left as it is with its derived documents. Servers may run meanwhile. Safe to repeat.
 */
export async function restoreObjects(
  objects: ObjectStore,
  entries: AsyncIterable<BackupEntry>,
  mustStay: MustStay,
  isSpared = (_key: string) => false,
) {
  const verdicts = new Map<string, Verdict>();
  const customers = new Map<string, string[]>();
  const listed = new Set<string>();
  const counts = { sessions: 0, erased: 0, kept: 0 };
  const isLeftAlone = (key: string) =>
    MERGED.test(key) || isSpared(key) || ["erased", "kept"].includes(verdicts.get(ownerOf(key)) ?? "");

  async function settle(key: string, body?: Buffer) {
    const verdict = await settleSession(objects, key, body, mustStay);
    verdicts.set(key, verdict);
    if (verdict === "restored") counts.sessions++;
    else if (verdict === "kept") counts.kept++;
    else if (verdict === "erased" && body?.length) counts.erased++;
  }

  // A backup has its sessions first, so each one's verdict is known before its derived documents come.
  for await (const some of batches(entries, AT_ONCE)) {
    for (const { key } of some) listed.add(key);
    await Promise.all(some.map(({ key, body }) => isSession(key) && settle(key, body)));
    for (const entry of some)
      if (isCustomer(entry.key)) customers.set(entry.key, parseBackupEntry(Customer, entry)?.sessions ?? []);
    const rest = some.filter(({ key }) => !isSession(key) && !isCustomer(key) && !isLeftAlone(key));
    await Promise.all(rest.map((entry) => write(objects, entry)));
  }
  const isSentReminder = (key: string) => isReminderReceipt(key) && verdicts.get(ownerOf(key)) === "restored";
  const isLater = (key: string) =>
    !listed.has(key) && !isCustomer(key) && !NEVER_DELETED.test(key) && !isLeftAlone(key) && !isSentReminder(key);
  const laterSessions = keysOf(objects, ["tenants/"], (key) => isSession(key) && isLater(key));
  for await (const some of batches(laterSessions, AT_ONCE)) await Promise.all(some.map((key) => settle(key)));
  for await (const key of keysOf(objects, ["tenants/"], isCustomer)) customers.set(key, customers.get(key) ?? []);
  for await (const some of batches(Readable.from(customers), AT_ONCE))
    await Promise.all(some.map(([key, backedUp]) => writeCustomer(objects, key, backedUp, verdicts)));
  // A session that is there now, and has no verdict, began while this ran.
  const isNew = async (owner: string) => owner !== "" && !verdicts.has(owner) && (await objects.get(owner)) !== null;
  for await (const some of batches(keysOf(objects, ROOTS, isLater), AT_ONCE))
    await Promise.all(some.map(async (key) => (await isNew(ownerOf(key))) || objects.delete(key)));
  return counts;
}

/** The backup's session may still await a reminder that has since been sent, so the store's receipt stands. */
function isReminderReceipt(key: string): boolean {
  const [, , kind, , name] = key.split("/");
  return kind === "deliveries" && name?.startsWith(REMINDER_RECEIPT) === true;
}

const isCustomer = (key: string) => key.split("/")[2] === "customers";

/** A customer's key is a hash of a phone number, so none is left for one whose conversations are all erased. */
async function writeCustomer(
  objects: ObjectStore,
  key: string,
  backedUp: string[],
  verdicts: ReadonlyMap<string, Verdict>,
) {
  const document = new Document(objects, Customer, key as Key);
  const verdictOf = (id: string) => verdicts.get(sessionKey(decodeURIComponent(key.split("/")[1] ?? ""), id));
  const present = (await document.get().catch(ignoreUnreadable))?.sessions ?? [];
  const sessions = [...new Set([...backedUp, ...present])].filter(
    (id) => verdictOf(id) !== "erased" && verdictOf(id) !== "deleted",
  );
  await (sessions.length > 0 ? document.put({ sessions }) : document.delete());
}

/** The key of the session that an object, a marker or an entry of the schedule is about, or "". */
function ownerOf(key: string): string {
  const marker = parseMarkerKey(key) ?? parseEntryKey(key);
  return marker ? sessionKey(marker.tenant, marker.id) : (sessionKeyOf(key) ?? "");
}

/** Writes only over the session that it judged, so an erasure or a new address that comes meanwhile is seen. */
async function settleSession(objects: ObjectStore, key: string, body: Buffer | undefined, mustStay: MustStay) {
  for (;;) {
    const present = await objects.get(key);
    if (present?.body.length === 0) return "erased";
    if (present && body?.length !== 0) {
      if (await isErasurePending(objects, key)) return "kept";
      if (body?.equals(present.body)) return "restored";
      const [now, before] = [Session.parseIfReadable(key, present.body), body && Session.parseIfReadable(key, body)];
      if (now && (await mustStay(now, before).catch(ignoreUnreadable))) return "kept";
    }
    if (!body) return objects.delete(key).then(() => "deleted" as const);
    if ((await objects.put(key, body, present?.etag ?? null)) !== null) return body.length > 0 ? "restored" : "erased";
  }
}

export async function* erasedSinceBackup(
  objects: ObjectStore,
  entries: AsyncIterable<BackupEntry>,
): AsyncIterable<Session> {
  for await (const some of batches(entries, AT_ONCE)) {
    const sessions = some.filter(({ key, body }) => isSession(key) && body.length > 0);
    const present = await Promise.all(sessions.map(({ key }) => objects.get(key)));
    yield* sessions.flatMap(
      ({ key, body }, at) => (present[at]?.body.length === 0 && Session.parseIfReadable(key, body)) || [],
    );
  }
}

const threadAt = (objects: ObjectStore, key: string) => new Document(objects, Thread, key as Key);

/** Whether a session's customer has asked, on a channel, for an erasure that is still under way. */
async function isErasurePending(objects: ObjectStore, session: string) {
  const key = session.replace(/\/sessions\/([^/]+)\.json$/, "/threads/$1/thread.json");
  return (await threadAt(objects, key).get().catch(ignoreUnreadable))?.erase_by !== undefined;
}

/** Writes only where the store has no such document, or a damaged one. */
async function writeIfLost<T>(objects: ObjectStore, schema: Schema<T>, { key, body }: BackupEntry) {
  const present = await objects.get(key);
  const isSound = await new Document(objects, schema, key as Key).get().catch((error) => {
    if (!(error instanceof UnreadableDocument)) throw error;
    return !isDamage(error);
  });
  if (!isSound) await objects.put(key, body, present?.etag ?? null);
}

async function write(objects: ObjectStore, entry: BackupEntry) {
  const { key, body } = entry;
  const kind = key.split("/")[2];
  // Earlier settings may name a webhook, an origin or a mailbox that has been shut out since.
  if (kind === "settings.json") return writeIfLost(objects, StoredSettings, entry);
  if (kind === "logo.json") return writeIfLost(objects, StoredLogo, entry);
  if (isReminderReceipt(key)) return void (await objects.put(key, body, null));
  // A report that has been mailed since is not mailed again.
  if (kind === "reports") return void (await objects.put(key, body, null));
  // A revoked token has left an empty document.
  if (kind === "tokens") return void (await objects.put(key, body, null));
  if (kind === "erased-words.json") {
    const lists = parseBackupEntry(ErasedWords, entry)?.lists ?? [];
    return void (await mergeErasedWords(new Document(objects, ErasedWords, key as Key), () => lists));
  }
  const thread = kind === "threads" ? parseBackupEntry(Thread, entry) : undefined;
  const present = thread && (await threadAt(objects, key).get().catch(ignoreUnreadable));
  // A customer who has refused the shop's messages, or has been invited already, is not written to again.
  if (thread && present?.invited) await threadAt(objects, key).put({ ...thread, invited: present.invited });
  else await objects.put(key, body);
}
