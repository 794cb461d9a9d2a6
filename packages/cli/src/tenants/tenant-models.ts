import type { TenantSettings } from "#flow";
import type { RateLimiter } from "#http";
import {
  type Model,
  type ModelObserver,
  type Transcriber,
  transcriberWithBudget,
  withBudget,
  withObserver,
} from "#model";
import { noteTrouble } from "#store";
import type { Models } from "../models/models.ts";
import { modelTrouble } from "./model-trouble.ts";

const DAY_SECONDS = 24 * 60 * 60;
/** Time to open a connection: a server that has just started knows nothing of what the day has spent. */
const BUDGET_TIMEOUT_MS = 1_000;

type TroublePorts = Parameters<typeof noteTrouble>[0];

export interface Metering {
  /** Counts each tenant's `daily_model_calls`. */
  readonly budget?: RateLimiter;
  readonly onModel?: (tenant: string) => ModelObserver;
}

/** Gives a tenant the models that it chose, within its budget, and tells its staff when they fail. */
export class TenantModels {
  readonly #stores: TroublePorts;
  readonly #models: Models;
  readonly #options: Metering;

  constructor(stores: TroublePorts, models: Models, options: Metering) {
    this.#stores = stores;
    this.#models = models;
    this.#options = options;
  }

  async watchLoading(name: string, model: Model): Promise<void> {
    const wasLoading = model.status() === "loading";
    await noteTrouble(this.#stores, name, "model");
    await this.#models.loaded();
    if (!wasLoading || model.status() !== "off") return;
    const trouble = { cause: "model_off", detail: "The server said why as it started." };
    await noteTrouble(this.#stores, name, "model", trouble);
  }

  modelOf(name: string, settings: TenantSettings): Model {
    const trouble = modelTrouble((trouble) => noteTrouble(this.#stores, name, "model", trouble));
    const metrics = this.#options.onModel?.(name);
    return withObserver(this.#budgeted(name, settings), (...call) => {
      trouble(...call);
      metrics?.(...call);
    });
  }

  transcriberOf(name: string, { model: choice, dailyModelCalls }: TenantSettings) {
    const plain = this.#models.transcriberFor(choice);
    if (!plain) return undefined;
    const transcribe =
      dailyModelCalls === undefined
        ? plain
        : transcriberWithBudget(plain, () => this.#spend(name, "model", dailyModelCalls));
    const trouble = modelTrouble((trouble) => noteTrouble(this.#stores, name, "transcriber", trouble));
    let isAbsent = false;
    const transcriber: Transcriber = async (request) => {
      const began = performance.now();
      const result = await transcribe(request);
      trouble("read", performance.now() - began, "error" in result ? result.error : undefined);
      if (!("error" in result)) isAbsent = "absent" in result;
      return result;
    };
    return { transcriber, isTranscriberAbsent: () => isAbsent };
  }

  /** Counts one call against a limit for the day. False if it is past that. */
  async #spend(name: string, counter: string, limit: number): Promise<boolean> {
    return !(await this.#options.budget?.take(`${counter}/${name}`, limit, DAY_SECONDS, {
      timeoutMs: BUDGET_TIMEOUT_MS,
      tenant: name,
    }));
  }

  #budgeted(name: string, { model: choice, dailyModelCalls }: TenantSettings): Model {
    const model = this.#models.for(choice);
    if (!this.#options.budget || dailyModelCalls === undefined) return model;
    const take = (counter: string, limit: number) => this.#spend(name, counter, limit);
    // Reviews, assessments and drafts may use half, so that they never leave customers with none.
    return withBudget(
      model,
      async (kind) =>
        (kind === "read" || (await take("background", Math.ceil(dailyModelCalls / 2)))) &&
        take("model", dailyModelCalls),
    );
  }
}
