import { type Catalog, Refusal, type Tenant } from "#conversation";
import { loadTenant } from "#flow";
import type { Models } from "./models.ts";
import { describeFindings } from "./project.ts";

/** The tenants that one process serves. A broken one is stopped, and the others go on. */
export class Tenants {
  readonly #root: string;
  readonly #catalog: Catalog;
  readonly #models: Models;
  readonly #tenants = new Map<string, Tenant | "stopped">();

  constructor(root: string, catalog: Catalog, models: Models) {
    this.#root = root;
    this.#catalog = catalog;
    this.#models = models;
  }

  /** Checks a tenant's files and makes them live. False, with the findings printed, when they hold an error. */
  async load(name: string): Promise<boolean> {
    const { version, sources, settings, findings, texts } = await loadTenant(this.#root, name);
    if (findings.length > 0) console.error(describeFindings(name, findings, texts));
    if (!version) {
      if (!this.#tenants.has(name)) this.#tenants.set(name, "stopped");
      return false;
    }
    const model = this.#models.for(settings.model);
    await this.#catalog.publishFiles(name, version, sources);
    this.#tenants.set(name, { name, settings, model });
    return true;
  }

  serving(): Tenant[] {
    return [...this.#tenants.values()].filter((tenant) => tenant !== "stopped");
  }

  readonly get = (name: string): Tenant => {
    const tenant = this.#tenants.get(name);
    if (tenant === undefined) throw new Refusal("not_found", "No such tenant.");
    if (tenant !== "stopped") return tenant;
    throw new Refusal("tenant_unavailable", `The files of "${name}" have errors, which \`senda check\` lists.`);
  };
}
