import { loadSupervisor, Refusal, type Tenant } from "#conversation";
import type { Version } from "#engine";
import { listTenants, type TenantSettings } from "#flow";
import type { Model } from "#model";
import { KeyedMutex } from "#pool";
import type { RegisteredTenant } from "#protocol";
import { loadSettings, openSettings } from "#release";
import {
  entryOf,
  ignoreUnreadable,
  isErased,
  noteTrouble,
  type Register,
  readRegister,
  type Secrets,
  UnreadableDocument,
  wasErased,
} from "#store";
import { CannotRun } from "../cannot-run.ts";
import type { Models } from "../models/models.ts";
import { type FilePorts, loadFiles } from "./load-files.ts";
import { type Metering, TenantModels } from "./tenant-models.ts";

interface Options extends Metering {
  /** Whether this process talks to customers. Only then does it publish the flows and load models ahead of need. */
  readonly chats: boolean;
  /** They open the secrets in the settings. */
  readonly secrets?: Secrets;
  /** Is given each reading of the register, once it has been followed, and the names that it was compared with. */
  readonly onRegister?: (register: Register, known: readonly string[]) => void;
}

/** The tenants that one process serves, with their settings as the store has them. A broken one stops no other. */
export class Tenants {
  readonly #root: string;
  readonly #stores: FilePorts;
  readonly #models: TenantModels;
  readonly #options: Options;
  readonly #tenants = new Map<string, Tenant | Refusal>();
  /** The revision in the register that each tenant was last read at. */
  readonly #revisions = new Map<string, string | undefined>();
  readonly #mutex = new KeyedMutex();

  constructor(root: string, stores: FilePorts, models: Models, options: Options = { chats: true }) {
    this.#root = root;
    this.#stores = stores;
    this.#models = new TenantModels(stores, models, options);
    this.#options = options;
  }

  /**
   * Checks a tenant's files and makes them live. False, with the reason printed, when they are not what is served.
   * `saved` is for files that their author has just saved, which are meant even if they go back.
   */
  load(name: string, saved = false): Promise<boolean> {
    return this.#mutex.run(name, async () => {
      const register = await readRegister(this.#stores.objects);
      const entry = entryOf(register, name);
      if (entry?.state === "importing") return false;
      if (entry?.state !== "erasing" && !wasErased(register, name)) return this.#loadFiles(name, entry, saved);
      console.error(`"${name}" was erased, so its files are not read. To serve them, run \`senda publish ${name}\`.`);
      return false;
    });
  }

  /** Takes up, reads again or drops each tenant that has changed in the register. One that fails holds up no other. */
  async followRegister(): Promise<void> {
    const register = await readRegister(this.#stores.objects);
    const isBehind = (name: string) => {
      const entry = entryOf(register, name);
      return entry ? entry.revision !== this.#revisions.get(name) : wasErased(register, name);
    };
    const names = new Set([...this.#tenants.keys(), ...register.tenants.map(({ name }) => name)]);
    const outcomes = await Promise.allSettled([...names].filter(isBehind).map(this.refresh));
    this.#options.onRegister?.(register, [...names]);
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  /** Resolves once the tenant is served as the store now has it. */
  readonly refresh = (name: string): Promise<void> =>
    this.#mutex.run(name, async () => {
      const register = await readRegister(this.#stores.objects);
      const entry = entryOf(register, name);
      if (entry && entry.revision === this.#revisions.get(name)) return;
      if (isErased(register, name) || entry?.state === "importing") this.#tenants.delete(name);
      else if (this.serves(name) || entry?.needs_no_files) await this.#open(name, entry).catch(this.#onDamage(name));
      else if ((await listTenants(this.#root)).includes(name)) await this.#loadFiles(name, entry, false);
      if (entry) this.#revisions.set(name, entry.revision);
      else this.#revisions.delete(name);
    });

  serving(): Tenant[] {
    return [...this.#tenants.values()].filter((tenant): tenant is Tenant => !(tenant instanceof Refusal));
  }

  serves(name: string): boolean {
    return this.serving().some((tenant) => tenant.name === name);
  }

  /** Whether it is known here, and cannot be served. */
  isStopped(name: string): boolean {
    return this.#tenants.get(name) instanceof Refusal;
  }

  stopped(): string[] {
    return [...this.#tenants.keys()].filter((name) => this.isStopped(name));
  }

  readonly get = (name: string): Tenant => {
    const tenant = this.#tenants.get(name);
    if (tenant === undefined) throw new Refusal("not_found", "No such tenant.");
    if (tenant instanceof Refusal) throw tenant;
    return tenant;
  };

  async #loadFiles(name: string, entry: RegisteredTenant | undefined, saved: boolean): Promise<boolean> {
    const onDamage = this.#onDamage(name);
    const options = { publishes: this.#options.chats, saved };
    const files = await loadFiles(this.#stores, this.#root, name, options).catch(onDamage);
    if (!files) return false;
    if (!files.canServe && !entry?.needs_no_files)
      return this.#stop(name, `The files of "${name}" have errors, which \`senda check\` lists.`);
    const isServed = await this.#open(name, entry, files.version).catch(onDamage);
    this.#revisions.set(name, entry?.revision);
    return isServed && files.isLive;
  }

  /** Serves the stored settings. They are read in the languages of `version`, or of the live one. */
  async #open(name: string, entry: RegisteredTenant | undefined, version?: Version | null): Promise<boolean> {
    const { chats, secrets } = this.#options;
    const stored = await loadSettings(this.#stores, name);
    const settings = openSettings(secrets, name, stored, version ?? (await this.#live(name)));
    const open = () => this.#models.modelOf(name, settings);
    let model: Model | undefined;
    try {
      if (chats) model = open();
    } catch (error) {
      // A bad SENDA_MODEL stops the server. A tenant's own bad choice stops only that tenant.
      if (!(error instanceof CannotRun) || settings.model === undefined) throw error;
      console.error(`${name}: ${error.message}`);
      return this.#stop(name, `"${name}" cannot use the "model" in its settings. The server's log says why.`);
    }
    if (model && (version || this.#isNewChoice(name, settings))) await this.#warmUp(name, model);
    this.#tenants.set(name, {
      name,
      settings,
      isSuspended: entry?.state === "suspended",
      ...(chats && this.#models.transcriberOf(name, settings)),
      get model() {
        model ??= open();
        return model;
      },
    });
    return true;
  }

  #isNewChoice(name: string, { model }: TenantSettings): boolean {
    return !this.serves(name) || this.get(name).settings.model !== model;
  }

  /** Loads the model, the version and its shelf now, so that the first customer does not wait for them. */
  async #warmUp(name: string, model: Model): Promise<void> {
    if (model.status() !== "off") await loadSupervisor();
    const current =
      (await this.#stores.versions.pointer(name).catch(ignoreUnreadable)) &&
      (await this.#stores.compiled.current(name).catch(ignoreUnreadable));
    if (current) void model.prepare?.(current.live);
    void this.#models.watchLoading(name, model);
    await noteTrouble(this.#stores, name, "transcriber");
  }

  async #live(name: string): Promise<Version | undefined> {
    const { versions, compiled } = this.#stores;
    const pointer = await versions.pointer(name).catch(ignoreUnreadable);
    return pointer ? compiled.version(name, pointer.version).catch(ignoreUnreadable) : undefined;
  }

  #onDamage(name: string) {
    return (error: unknown): false => {
      if (!(error instanceof UnreadableDocument)) throw error;
      console.error(`${name}: ${error.message}`);
      return this.#stop(name, `What is stored of "${name}" is damaged. The server said how as it started.`);
    };
  }

  /** A tenant that was serving goes on with what it had. */
  #stop(name: string, why: string): false {
    if (!this.serves(name)) this.#tenants.set(name, new Refusal("tenant_unavailable", why));
    return false;
  }
}
