import { loadSupervisor, Refusal, type Tenant } from "#conversation";
import type { Version } from "#engine";
import { loadTenant, type Sources, type TenantSettings } from "#flow";
import type { Counters } from "#http";
import { type Model, withBudget } from "#model";
import { cautionsOf, cautionsText, publishFiles, unlessDamaged, type VersionPorts } from "#release";
import { CannotRun } from "./cannot-run.ts";
import type { Models } from "./models.ts";
import { describeFindings } from "./project.ts";

const DAY_SECONDS = 24 * 60 * 60;
/** Time to open a connection: a server that has just started knows nothing of what the day has spent. */
const BUDGET_PATIENCE_MS = 1_000;

interface Options {
  /** Whether this process talks to customers. Only then does it publish the files and load models ahead of need. */
  readonly chats: boolean;
  /** Counts each tenant's `daily_model_calls`. */
  readonly budget?: Counters;
}

/** The tenants that one process serves. A broken one is stopped, and the others go on. */
export class Tenants {
  readonly #root: string;
  readonly #stores: VersionPorts;
  readonly #models: Models;
  readonly #options: Options;
  readonly #tenants = new Map<string, Tenant | Refusal>();

  constructor(root: string, stores: VersionPorts, models: Models, options: Options = { chats: true }) {
    this.#root = root;
    this.#stores = stores;
    this.#models = models;
    this.#options = options;
  }

  /** Checks a tenant's files and makes them live. False, with the findings printed, when they hold an error. */
  async load(name: string): Promise<boolean> {
    const { version, sources, settings, findings, texts } = await loadTenant(this.#root, name);
    if (findings.length > 0) console.error(describeFindings(name, findings, texts));
    if (!version) return this.#stop(name, `The files of "${name}" have errors, which \`senda check\` lists.`);
    const open = () => this.#modelOf(name, settings);
    let model: Model | undefined;
    try {
      if (this.#options.chats) model = open();
    } catch (error) {
      // A bad SENDA_MODEL is everyone's trouble; a tenant's own choice is only its own.
      if (!(error instanceof CannotRun) || settings.model === undefined) throw error;
      console.error(`${name}: ${error.message}`);
      return this.#stop(
        name,
        `"${name}" cannot use the "model" in its tenant.yaml. The server said why as it started.`,
      );
    }
    if (this.#options.chats) await this.#publish(name, version, sources);
    if (model && model.status() !== "off") await loadSupervisor();
    // With the shelf, so that the first customer does not wait for it.
    const current = model && (await this.#stores.compiled.current(name));
    if (current) void model?.prepare?.(current.live);
    this.#tenants.set(name, {
      name,
      settings,
      get model() {
        model ??= open();
        return model;
      },
    });
    return true;
  }

  serving(): Tenant[] {
    return [...this.#tenants.values()].filter((tenant): tenant is Tenant => !(tenant instanceof Refusal));
  }

  readonly get = (name: string): Tenant => {
    const tenant = this.#tenants.get(name);
    if (tenant === undefined) throw new Refusal("not_found", "No such tenant.");
    if (tenant instanceof Refusal) throw tenant;
    return tenant;
  };

  async #publish(name: string, version: Version, sources: Sources): Promise<void> {
    const previous = (await this.#stores.versions.pointer(name))?.version;
    const outcome = await publishFiles(this.#stores, name, version, sources);
    if (outcome === "kept_browser_edit")
      console.error(
        `The files of "${name}" were not published, since the console has a newer edit. Run \`senda pull ${name}\`.`,
      );
    const old =
      outcome === "published" && previous && (await this.#stores.compiled.version(name, previous).catch(unlessDamaged));
    const cautions = old && cautionsText(cautionsOf(old, version));
    if (cautions) console.error(`${name}: ${cautions}`);
  }

  /** A tenant that was serving goes on with what it had. */
  #stop(name: string, why: string): false {
    const held = this.#tenants.get(name);
    if (!held || held instanceof Refusal) this.#tenants.set(name, new Refusal("tenant_unavailable", why));
    return false;
  }

  #modelOf(name: string, { model: choice, dailyModelCalls }: TenantSettings): Model {
    const model = this.#models.for(choice);
    const { budget } = this.#options;
    if (!budget || dailyModelCalls === undefined) return model;
    const take = async (counter: string, limit: number) =>
      (await budget.take(`${counter}/${name}`, limit, DAY_SECONDS, BUDGET_PATIENCE_MS)) === 0;
    // Reviews, assessments and drafts may use half, so that they never leave customers with none.
    return withBudget(
      model,
      async (kind) =>
        (kind === "read" || (await take("background", Math.ceil(dailyModelCalls / 2)))) &&
        take("model", dailyModelCalls),
    );
  }
}
