import { localModel, type Model, noModel, openAiModel } from "#model";
import { CannotRun } from "./cannot-run.ts";
import { reportLocalModel } from "./report-local-model.ts";
import type { Settings } from "./settings.ts";

const HOSTED_TIMEOUT_MS = 20_000;

/** Opens each model once, however many tenants name it. */
export class Models {
  readonly #settings: Settings;
  readonly #open = new Map<string, Model & { loaded?: Promise<void> }>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** `SENDA_MODEL=none` holds for every tenant; otherwise a tenant's own choice comes first. */
  for(tenantChoice?: string): Model {
    const { SENDA_MODEL } = this.#settings;
    const name = SENDA_MODEL === "none" ? "none" : (tenantChoice ?? SENDA_MODEL ?? "local");
    const model =
      this.#open.get(name) ?? this.#create(name, name === tenantChoice ? '"model" in tenant.yaml' : "SENDA_MODEL");
    this.#open.set(name, model);
    return model;
  }

  /** Resolves when every model opened so far is ready or off. */
  async loaded(): Promise<void> {
    await Promise.all([...this.#open.values()].map(({ loaded }) => loaded));
  }

  async close(): Promise<void> {
    await Promise.all([...this.#open.values()].map((model) => model.close()));
  }

  #create(name: string, origin: string): Model {
    const {
      SENDA_MODEL_BASE_URL: baseUrl,
      SENDA_MODEL_API_KEY,
      SENDA_MODEL_TIMEOUT_MS: timeoutMs,
      ...settings
    } = this.#settings;
    const [kind, ...rest] = name.split(":");
    const model = rest.join(":");
    if (name === "none") return noModel();
    if (kind === "local") {
      return localModel({
        source: model || undefined,
        cacheDir: settings.modelCache,
        report: reportLocalModel(),
        timeoutMs,
      });
    }
    if (kind !== "openai" || !model) {
      throw new CannotRun(`${origin} is "${name}". It must be none, local, local:<file or hub id> or openai:<model>.`);
    }
    const apiKey = SENDA_MODEL_API_KEY ?? (baseUrl ? undefined : settings.variables.OPENAI_API_KEY);
    if (!baseUrl && !apiKey)
      throw new CannotRun(`${origin} is "${name}", which needs OPENAI_API_KEY or SENDA_MODEL_BASE_URL.`);
    return openAiModel({ model, baseUrl, apiKey, timeoutMs: timeoutMs ?? HOSTED_TIMEOUT_MS });
  }
}
