import { Account, Accounts, StoredToken, writeLog } from "#admin";
import { addressHistory, reminderAddressHistory } from "#conversation";
import { ModelDrafts } from "#drafter";
import { keyOfFollowUp } from "#engine";
import { redactRestored } from "#privacy";
import { LivePointer, RemovedProducts, StoredShelf, StoredVersion, TenantRegister } from "#protocol";
import { type ServedBackup, ServedRestore } from "#release";
import {
  type BackupEntry,
  erasedSinceBackup,
  ignoreUnreadable,
  NO_TENANTS,
  nameInKey,
  parseBackupEntry,
  REGISTER_KEY,
  readRegister,
  restoreObjects,
  restoreRegister,
  type Secrets,
  type Session,
  tenantOfKey,
} from "#store";
import type { storesOver } from "../stores.ts";
import { isErasedSince, withoutErased } from "./erased-since.ts";

type Stores = ReturnType<typeof storesOver>;

/** A backup, which can be read more than once. */
interface Backup {
  readonly at: string;
  readonly entries: () => AsyncIterable<BackupEntry>;
}

/** Reads the whole backup and writes nothing. Returns the losses that were not accepted, and `apply`. */
export async function planRestore(stores: Stores, whole: Backup, accept?: readonly string[]) {
  const isErased = isErasedSince((await readRegister(stores.objects).catch(ignoreUnreadable)) ?? NO_TENANTS, whole.at);
  const leftOut = new Set<string>();
  function isOfErased(key: string) {
    const tenant = tenantOfKey(key);
    return tenant !== undefined && isErased(tenant) && Boolean(leftOut.add(tenant));
  }
  const backup: Backup = {
    at: whole.at,
    async *entries() {
      for await (const entry of whole.entries()) if (!isOfErased(entry.key)) yield entry;
    },
  };
  const { tenants, accounts, tokens, register } = await survey(backup, isErased);
  const served = [...tenants].map(([tenant, each]) => ({
    tenant,
    part: new ServedRestore(stores, tenant, each, accept),
  }));
  const refused = [];
  for (const { tenant, part } of served)
    for (const losses of await part.losses()) if (losses.unaccepted) refused.push({ tenant, ...losses });

  /** With no `secrets`, it leaves to a worker the versions that must lose erased words. */
  async function apply(secrets?: Secrets) {
    // First, so that a restore which is cut short is in the log too.
    const detail: Record<string, string> = accept ? { accepted: accept.join(",") } : {};
    const stored = await stores.versions.tenants();
    for (const tenant of new Set([...tenants.keys(), ...stored].filter((each) => !isErased(each))))
      await writeLog(stores, tenant, { by: "cli", action: "restoreBackup", target: backup.at, detail });
    const staff = await new Accounts(stores).restore(accounts);
    const addedTokens = [];
    for (const [key, name] of tokens) if (!(await stores.objects.get(key))) addedTokens.push(name);
    const counts = await restoreObjects(
      stores.objects,
      backup.entries(),
      async (now, before) => revivesReminder(now, before) || losesAddress(stores, now, before),
      isOfErased,
    );
    for (const tenant of leftOut) await new ModelDrafts(stores.objects, stores.now).forget(tenant);
    for (const { part } of served) await part.apply();
    await restoreRegister(stores, register, isErased, stored);
    const erased = counts.erased > 0 ? erasedSinceBackup(stores.objects, backup.entries()) : [];
    // No worker may be running, and the words have just been written to the store's files again.
    if (await redactRestored({ ...stores, ...secrets }, [...tenants.keys()], erased))
      await stores.objects.scrub?.().catch(() => {});
    return { ...counts, accounts: staff, addedTokens, erasedTenants: [...leftOut] };
  }
  return { tenants: [...tenants.keys()], isOwn: served.some(({ part }) => part.isOwn), refused, apply };
}

/** Whether an address was withdrawn that the backup knows nothing of: going back could revive its link and its mail. */
async function losesAddress({ compiled }: Stores, present: Session, backedUp: Session | undefined): Promise<boolean> {
  const { flow } = await compiled.version(present.head.tenant, present.head.flow_version);
  const withdrawnIn = (session?: Session) =>
    [addressHistory(flow, session?.turns() ?? []), reminderAddressHistory(session?.turns() ?? [])].flatMap(
      ({ withdrawn }) => withdrawn.map(({ mac }) => mac),
    );
  const known = withdrawnIn(backedUp);
  return withdrawnIn(present).some((mac) => !known.includes(mac));
}

/** Whether the backup awaits a reminder that has since been stopped, cancelled or sent. */
function revivesReminder(present: Session, backedUp: Session | undefined): boolean {
  const awaitedIn = (session?: Session) =>
    (session?.head.snapshot.follow_ups ?? []).filter((it) => it.reminder && !it.is_due).map(keyOfFollowUp);
  const still = awaitedIn(present);
  return awaitedIn(backedUp).some((key) => !still.includes(key));
}

/** Collects what a restore merges with the store's, and does not overwrite. A removed account is null. */
async function survey(backup: Backup, isErased: (tenant: string) => boolean) {
  let register = NO_TENANTS;
  const [tenants, accounts] = [new Map<string, ServedBackup>(), new Map<string, Account | null>()];
  const tokens = new Map<string, string>();
  for await (const entry of backup.entries()) {
    const { key, body } = entry;
    const [root, folder = "", name] = key.split("/");
    if (root === "accounts") {
      const held = body.length > 0 ? parseBackupEntry(Account, entry) : null;
      const account = held && withoutErased(held, isErased);
      if (account !== undefined) accounts.set(nameInKey(key), account);
    }
    if (key === REGISTER_KEY) register = parseBackupEntry(TenantRegister, entry) ?? register;
    if (root !== "tenants") continue;
    const served: ServedBackup = tenants.get(decodeURIComponent(folder)) ?? { sources: new Map() };
    tenants.set(decodeURIComponent(folder), served);
    const token = name === "tokens" && parseBackupEntry(StoredToken, entry);
    if (token) tokens.set(key, `"${token.name}" of ${decodeURIComponent(folder)}`);
    if (name === "live.json") served.pointer = parseBackupEntry(LivePointer, entry);
    if (name === "shelf.json") served.shelf = parseBackupEntry(StoredShelf, entry);
    if (name === "removed.json") served.removed = parseBackupEntry(RemovedProducts, entry);
    // Keys come in their order, so the pointer is known before the versions.
    const isServed =
      name === "versions" && [served.pointer?.version, served.pointer?.trial?.version].includes(nameInKey(key));
    if (isServed) served.sources.set(nameInKey(key), parseBackupEntry(StoredVersion, entry)?.sources ?? {});
  }
  return { tenants, accounts, tokens, register };
}
