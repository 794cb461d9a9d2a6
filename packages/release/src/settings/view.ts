import { type Data, flagOf, isDict, isList, setIn } from "#edit";
import { schemaOf } from "#flow";
import type { SettingsView } from "#protocol";
import { dataOfSettings, PUBLIC_ONLY, storedSecretsIn } from "./keys.ts";
import type { Stored } from "./stored-settings.ts";

interface Schema {
  readonly type?: string | readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
}

export function viewOfSettings({ text, secrets = {} }: Stored): SettingsView {
  const data = dataOfSettings(text);
  const places = storedSecretsIn(data);
  const shown = new Map(places.reduce((rest, { stored }) => setIn(rest, stored, undefined), data));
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
