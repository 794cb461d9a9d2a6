import { type Data, flagOf, isDict, isList, setIn } from "#edit";
import { dataOfSettings, schemaOf } from "#flow";
import type { SettingsView } from "#protocol";
import type { Secrets } from "#store";
import { PUBLIC_ONLY, storedSecretsIn } from "./keys.ts";
import { openSecrets, type Stored } from "./stored-settings.ts";

interface Schema {
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
}

/** A secret that this server cannot open is not listed, since it must be typed again. */
export function viewOfSettings(ports: Secrets, tenant: string, stored: Stored): SettingsView {
  const [data, secrets] = [dataOfSettings(stored.text), openSecrets(ports, tenant, stored)];
  const places = storedSecretsIn(data);
  const shown = new Map(places.reduce((rest, place) => setIn(rest, place.stored, undefined), data));
  shown.delete(PUBLIC_ONLY);
  const keys = places.map(({ key }) => key).filter((key) => key in secrets);
  return { ...(jsonOf(shown, schemaOf("tenant")) as object), secrets: keys };
}

/** Every scalar of YAML is held as it was typed, so the schema says which are numbers. */
function jsonOf(data: Data, schema: Schema | undefined): unknown {
  if (isDict(data))
    return Object.fromEntries([...data].map(([key, item]) => [key, jsonOf(item, schema?.properties?.[key])]));
  if (isList(data) || data === null) return data;
  const [type] = [schema?.type].flat();
  if (type === "boolean") return flagOf(data);
  return (type === "integer" || type === "number") && Number.isFinite(Number(data)) ? Number(data) : data;
}
