import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { StaffRole } from "#protocol";
import { type Collection, collection, Document, ignoreUnreadable, nameInKey, type ObjectStore, segment } from "#store";
import { Account, idOf, rolesOf, withinBackup, withRoles } from "./account.ts";
import { hashPassword, type PasswordHash } from "./password.ts";

const SetUp = z.object({ format: z.literal(1), nonce: z.string().nullable() });

/** No name has this sign. The second account called "ana" has the id "ana~2". */
const NAMESAKE = "~";

/** Whether an account has its name in one of these tenants. An operator works in them all. */
const worksIn = (account: Account, tenants: readonly string[]) =>
  account.operator === true || tenants.some((tenant) => rolesOf(account, tenant).length > 0);

/** Staff accounts, which belong to no one tenant, by `idOf`. An empty document is a removed account. */
export class Accounts {
  readonly #objects: ObjectStore;
  readonly #accounts: Collection<Account>;
  readonly #setUp: Document<z.infer<typeof SetUp>>;
  readonly #now: () => Date;

  constructor({ objects, now }: { objects: ObjectStore; now: () => Date }) {
    this.#objects = objects;
    this.#accounts = collection(objects, Account, "accounts/");
    this.#setUp = new Document(objects, SetUp, "set-up.json");
    this.#now = now;
  }

  get(id: string): Promise<Account | null> {
    return this.#accounts.at(id).get();
  }

  /** Every account of that name, oldest first. */
  async named(name: string): Promise<Account[]> {
    const ids = [name];
    for await (const key of this.#objects.list(`accounts/${segment(name)}${NAMESAKE}`)) ids.push(nameInKey(key));
    const accounts = (await Promise.all(ids.map((id) => this.get(id)))).filter((account) => account !== null);
    return accounts.sort((a, b) => a.created_at.localeCompare(b.created_at));
  }

  /** Costs one read for an account that had no namesake when it was made. */
  async find(name: string, fits: (account: Account) => boolean): Promise<Account | undefined> {
    const first = await this.get(name);
    return first && fits(first) ? first : (await this.named(name)).find(fits);
  }

  /** The account that has this name in a tenant, which may be an operator's. */
  member(tenant: string, name: string): Promise<Account | undefined> {
    return this.find(name, (account) => worksIn(account, [tenant]));
  }

  /** Namesakes share a salt, so that a sign-in takes as long however many there are. `id` is the account's own. */
  async hash(name: string, password: string, id?: string): Promise<PasswordHash> {
    const namesake = (await this.named(name)).find((account) => idOf(account) !== id);
    return hashPassword(password, namesake?.password.salt);
  }

  all(): AsyncIterable<Account> {
    return this.#accounts.each();
  }

  /** The names of those who hold a role in a tenant. An owner holds them all. */
  async holding(tenant: string, role: StaffRole): Promise<string[]> {
    const names: string[] = [];
    for await (const account of this.all())
      if (rolesOf(account, tenant).some((held) => held === role || held === "owner")) names.push(account.name);
    return names;
  }

  async exist(): Promise<boolean> {
    for await (const _ of this.all()) return true;
    return false;
  }

  /** Null when the name is taken in one of these tenants; for an operator, in any. */
  async add(
    name: string,
    password: string,
    tenants: readonly string[],
    roles: readonly StaffRole[],
    more: Pick<Account, "operator" | "email"> = {},
  ): Promise<Account | null> {
    const clashes = (other: Account) => more.operator === true || worksIn(other, tenants);
    if ((await this.named(name)).some(clashes)) return null;
    const bare: Account = {
      format: 1,
      name,
      created_at: this.#now().toISOString(),
      password: await this.hash(name, password),
      ...more,
      grants: [],
      sign_ins: [],
    };
    const granted = tenants.reduce((each, tenant) => withRoles(each, tenant, roles), bare);
    // Two that race for a name try the same ids in the same order, so the loser meets the winner.
    for (let place = 1; ; place++) {
      const account = place === 1 ? granted : { ...granted, id: `${name}${NAMESAKE}${place}` };
      const stored = await this.#accounts.at(idOf(account)).update((held) => (held ? undefined : account));
      if (isDeepStrictEqual(stored, account)) {
        await this.spendSetUp();
        return account;
      }
      if (stored && clashes(stored)) return null;
    }
  }

  /** Null when there is no such account. `change` sees the very document that is written over, and may throw. */
  change(id: string, change: (account: Account) => Account): Promise<Account | null> {
    return this.#accounts.at(id).update((held) => held && change(held));
  }

  remove(id: string): Promise<void> {
    return this.#accounts.at(id).blank();
  }

  /** Removes an account that opens nothing. One that joins a tenant meanwhile stays. */
  removeIfUnused(id: string): Promise<void> {
    const isUnused = ({ operator, grants, before_restore = [] }: Account) =>
      !operator && grants.length + before_restore.length === 0;
    return this.#accounts.at(id).blankIf(isUnused);
  }

  /** Takes an erased tenant out of every account. One that worked nowhere else goes whole, since its name is a person's. */
  async eraseTenant(tenant: string): Promise<void> {
    for await (const name of this.#accounts.names()) {
      const held = await this.get(name).catch(ignoreUnreadable);
      if (!held || ![...held.grants, ...(held.before_restore ?? [])].some((grant) => grant.tenant === tenant)) continue;
      const { grants, before_restore = [], operator } = withRoles(held, tenant, []);
      if (operator || grants.length + before_restore.length > 0)
        await this.change(name, (account) => withRoles(account, tenant, []));
      else await this.#accounts.at(name).delete();
    }
  }

  /**
   * Takes in a backup's accounts, in which null is a removed one, and lets nobody back in who was shut out: an account
   * that is here keeps all but its roles, and its removal. Returns the names of the accounts that lost roles,
   * and of those that came from the backup alone.
   */
  async restore(backup: ReadonlyMap<string, Account | null>) {
    const lowered: string[] = [];
    const added: string[] = [];
    const here = new Set<string>();
    for await (const name of this.#accounts.names()) here.add(name);
    for (const name of new Set([...here, ...backup.keys()])) {
      const [document, backedUp] = [this.#accounts.at(name), backup.get(name)];
      const isDamaged = (await document.get().catch(ignoreUnreadable)) === undefined;
      if (here.has(name) && !isDamaged) {
        const account = await this.change(name, (held) => withinBackup(held, backedUp));
        if (account?.before_restore) lowered.push(account.name);
      } else if (backedUp) {
        // Nothing here tells which of its sign-ins and links have ended since.
        await document.put({ ...backedUp, links: undefined, sign_ins: [] });
        added.push(backedUp.name);
      } else await document.blank();
    }
    // Ends the set-up link that a new machine printed at its first start.
    if (await this.exist()) await this.spendSetUp().catch(ignoreUnreadable);
    return { lowered, added };
  }

  /** The nonce of the set-up link, the same on every server. Null once an account exists. */
  async openSetUp(): Promise<string | null> {
    if (await this.exist()) return null;
    const fresh = { nonce: randomBytes(16).toString("base64url") };
    const held = await this.#setUp.update((open) => (open?.nonce ? undefined : fresh));
    return held?.nonce ?? null;
  }

  /** Ends the set-up link if `fits` takes its nonce. Of several that race, one gets true. */
  async spendSetUp(fits: (nonce: string) => boolean = () => true): Promise<boolean> {
    let spent = false;
    await this.#setUp.update((open) => {
      spent = !!open?.nonce && fits(open.nonce);
      return spent ? { nonce: null } : undefined;
    });
    return spent;
  }
}
