import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { StaffRole } from "#protocol";
import { changeDocument, type ObjectStore, readDocument, segment } from "#store";
import { Account, withRoles } from "./account.ts";
import { hashPassword } from "./password.ts";

const FOLDER = "accounts/";
const keyOf = (name: string) => `${FOLDER}${segment(name)}.json`;

const SET_UP = "set-up.json";
const SetUp = z.object({ format: z.literal(1), nonce: z.string().nullable() });

/** Staff accounts, which belong to no one tenant. An empty document is a removed account. */
export class Accounts {
  readonly #objects: ObjectStore;
  readonly #now: () => Date;

  constructor(objects: ObjectStore, now: () => Date) {
    this.#objects = objects;
    this.#now = now;
  }

  get(name: string): Promise<Account | null> {
    return readDocument(this.#objects, Account, keyOf(name));
  }

  async *all(): AsyncIterable<Account> {
    for await (const key of this.#objects.list(FOLDER)) {
      const account = await readDocument(this.#objects, Account, key);
      if (account) yield account;
    }
  }

  async exist(): Promise<boolean> {
    for await (const _ of this.all()) return true;
    return false;
  }

  /** Null when the name is taken. */
  async add(name: string, password: string, tenants: readonly string[], roles: readonly StaffRole[]) {
    const bare: Account = {
      format: 1,
      name,
      created_at: this.#now().toISOString(),
      password: await hashPassword(password),
      grants: [],
      sign_ins: [],
    };
    const account = tenants.reduce((each, tenant) => withRoles(each, tenant, roles), bare);
    const stored = await changeDocument(this.#objects, Account, keyOf(name), (held) => (held ? undefined : account));
    if (stored?.password.salt !== account.password.salt) return null;
    await this.spendSetUp();
    return stored;
  }

  /** Null when there is no such account. `change` sees the very document that is written over, and may throw. */
  change(name: string, change: (account: Account) => Account): Promise<Account | null> {
    return changeDocument(this.#objects, Account, keyOf(name), (held) => (held ? change(held) : undefined));
  }

  /** Overwrites and never deletes: some stores let a late conditional write through when the key is missing. */
  async remove(name: string): Promise<void> {
    await this.#objects.put(keyOf(name), Buffer.alloc(0));
  }

  /** What the set-up link is made from, the same on every server. Null once an account exists. */
  async openSetUp(): Promise<string | null> {
    if (await this.exist()) return null;
    const fresh = { format: 1 as const, nonce: randomBytes(16).toString("base64url") };
    const held = await changeDocument(this.#objects, SetUp, SET_UP, (open) => (open?.nonce ? undefined : fresh));
    return held?.nonce ?? null;
  }

  /** Ends the set-up link if `fits` takes its nonce. Of several that race, one gets true. */
  async spendSetUp(fits: (nonce: string) => boolean = () => true): Promise<boolean> {
    let spent = false;
    await changeDocument(this.#objects, SetUp, SET_UP, (open) => {
      spent = !!open?.nonce && fits(open.nonce);
      return spent ? { format: 1 as const, nonce: null } : undefined;
    });
    return spent;
  }
}
