import { PROVIDERS, type Provider, type ProviderName } from "#model";
import { CannotRun } from "../cannot-run.ts";
import type { Settings } from "../settings/settings.ts";

export type ModelChoice =
  | { readonly kind: "none" }
  | { readonly kind: "local"; readonly source?: string }
  | {
      readonly kind: "hosted";
      readonly provider: ProviderName;
      readonly model: string;
      readonly baseUrl: string;
      readonly apiKey?: string;
      readonly headers?: Readonly<Record<string, string>>;
    };

const NAMES = Object.keys(PROVIDERS) as ProviderName[];

/** `SENDA_MODEL=none` holds for every tenant; otherwise a tenant's own choice comes first. */
export function chooseModel(settings: Settings, tenantChoice?: string): ModelChoice {
  const general = settings.SENDA_MODEL?.trim();
  if (split(general).kind === "none") return { kind: "none" };
  const name = tenantChoice?.trim() || general;
  // A key that only happens to be in the shell must not send customers' words away.
  const variables = name ? settings.variables : settings.dotenv;
  const origin = `${tenantChoice ? '"model" in tenant.yaml' : "SENDA_MODEL"} is "${name}"`;
  const variableOf = (provider: ProviderName) => PROVIDERS[provider].variables.find((it) => variables[it]);

  const { kind, model } = split(name);
  const detects = !name || (kind === "auto" && !model);
  const provider = NAMES.find((it) => (detects ? variableOf(it) : it === kind));
  if (!provider) {
    if (detects || kind === "local") return { kind: "local", source: model || undefined };
    if (kind === "none" && !model) return { kind };
    throw new CannotRun(
      `${origin}. It must be none, auto, local, local:<file or hub id>, <provider> or <provider>:<model>. ` +
        `The providers are ${NAMES.join(", ")}.`,
    );
  }

  const row: Provider = PROVIDERS[provider];
  const keyIn = (variable: string | undefined, from = variables) => variable && checkedKey(variable, from[variable]);
  const given = Object.entries(row.headers ?? {}).filter(([, variable]) => variables[variable]);
  const headers = Object.fromEntries(given.map(([header, variable]) => [header, keyIn(variable) ?? ""]));
  const hosted = {
    kind: "hosted",
    provider,
    model: model || row.defaultModel,
    ...(given.length > 0 && { headers }),
  } as const;
  const generalKey = () => keyIn("SENDA_MODEL_API_KEY", settings.variables);
  // A provider's key goes to that provider's own address, and nowhere else.
  if (settings.SENDA_MODEL_BASE_URL) {
    return { ...hosted, baseUrl: customAddress(settings.SENDA_MODEL_BASE_URL), apiKey: generalKey() };
  }
  // The general key belongs to the provider that SENDA_MODEL names, not to one that is detected or a tenant's.
  const ownKey = split(general).kind === provider ? generalKey() : undefined;
  const variable = variableOf(provider);
  if (row.keyless) {
    const host = variable && variables[variable];
    return { ...hosted, baseUrl: host ? ollamaAddress(host) : row.baseUrl, apiKey: ownKey };
  }
  const apiKey = ownKey ?? keyIn(variable);
  if (!apiKey) {
    throw new CannotRun(`${origin}, which needs ${row.variables[0]}, or SENDA_MODEL_BASE_URL for another server.`);
  }
  return { ...hosted, baseUrl: row.baseUrl, apiKey };
}

/** A model's own name may hold colons, as in `ollama:qwen3:4b`. */
function split(name = ""): { kind: string; model: string } {
  const [kind = "", ...rest] = name.split(":");
  return { kind: kind.trim().toLowerCase(), model: rest.join(":").trim() };
}

export function checkedKey(variable: string, value: string | undefined): string | undefined {
  const key = value?.trim();
  if (key && /[^!#-&(-~]/.test(key)) {
    throw new CannotRun(`${variable} holds a space, a quotation mark or another character that no key has.`);
  }
  return key;
}

/** People often paste the whole address of the endpoint. */
export function customAddress(text: string, name = "SENDA_MODEL_BASE_URL", key = "SENDA_MODEL_API_KEY"): string {
  const url = new URL(text);
  if (url.username || url.password || url.search) {
    throw new CannotRun(`${name} must hold no user, password or query. Put a key in ${key}.`);
  }
  return url.origin + url.pathname.replace(/(\/chat\/completions|\/audio\/transcriptions)?\/*$/, "");
}

/** `OLLAMA_HOST` also tells Ollama where to listen, so it may lack a scheme, a host or a port, or name every interface. */
function ollamaAddress(text: string): string {
  const given = text.trim();
  const [, host, port = ":11434", path = ""] = /^(\[.*\]|[^:/]*)(:\d+)?(\/(?!\/).*)?$/.exec(given) ?? [];
  const address = host === undefined ? given : `http://${host || "127.0.0.1"}${port}${path}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CannotRun("OLLAMA_HOST must be a host, host:port, or an http or https address with no password.");
  }
  url.hostname = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" }[url.hostname] ?? url.hostname;
  return `${url.origin}${url.pathname.replace(/(\/v1)?\/*$/, "")}/v1`;
}

/** Why a tenant cannot have the model that it names. */
export function modelFault(settings: Settings, tenantChoice: string): string | undefined {
  try {
    chooseModel(settings, tenantChoice);
    return undefined;
  } catch (error) {
    if (error instanceof CannotRun) return error.message;
    throw error;
  }
}
