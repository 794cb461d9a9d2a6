import { type Flow, localize, type Version } from "#engine";
import type { TenantSettings } from "#flow";
import type { Model, Transcriber } from "#model";
import { matchLanguage } from "#text";

export interface Tenant {
  readonly name: string;
  readonly settings: TenantSettings;
  readonly isSuspended?: boolean;
  readonly model: Model;
  readonly transcriber?: Transcriber;
  /** Whether its server answered the latest voice note that it has none. The next is still tried. */
  readonly isTranscriberAbsent?: () => boolean;
}

/** The flow's language that is closest to `wanted`, else its first. */
export const flowLanguage = ({ languages }: Flow, wanted = "") => matchLanguage(languages, wanted) ?? languages[0];

/** What the shop is called before customers and in mail. */
export const shopName = ({ settings }: Pick<Tenant, "settings">, flow: Flow, language: string) =>
  settings.name || localize(flow.name, language);

/** For a customer, the tenant's choice of language comes before the flow's first. */
export const languageFor = ({ settings }: Pick<Tenant, "settings">, { flow }: Version, wanted = "") =>
  matchLanguage(flow.languages, wanted) ?? flowLanguage(flow, settings.language);

/** Whether the tenant of this name is among `tenants`, and is not suspended. */
export const isActiveAmong = (tenants: readonly Tenant[], name: string) =>
  tenants.some((tenant) => tenant.name === name && !tenant.isSuspended);
