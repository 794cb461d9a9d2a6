import { hash } from "node:crypto";
import { hostname } from "node:os";
import { type Data, dictOf, getIn, isDict, pathAt, same, setIn } from "#edit";
import { dataOfSettings, errorsInSettings, normalize, readSettingsFile, textOfSettings, writeSources } from "#flow";
import { changeTenant, type ObjectStore, type RegisterPorts, storedSettingsOf } from "#store";
import { publicOnlyIn, secretPlacesIn, storedSecretsIn, withPublicOnly } from "./keys.ts";
import { diskTextOf, loadSettings, type Stored } from "./stored-settings.ts";

const placeOf = (root: string) => hash("sha256", `${hostname()} ${root}`, "base64url");

/** Publishes what has changed in a tenant.yaml that has no errors, and tells every server. */
export async function publishSettings(ports: RegisterPorts, root: string, tenant: string, fileText: string) {
  let isChanged = false;
  await storedSettingsOf(ports.objects, tenant).updateOrReplace((held) => {
    if (!held) return { text: fileText };
    const next = mergeSettingsFile(held, root, fileText);
    isChanged ||= next.text !== held.text;
    return next === held ? undefined : next;
  });
  if (isChanged) await changeTenant(ports, tenant);
}

/** The settings as they would be with this tenant.yaml published: its changes, over those of the console. */
export function mergeSettingsFile(held: Stored, root: string, fileText: string): Stored {
  const { pulled } = held;
  // A file elsewhere may descend from the one that was published or from the one that was pulled.
  const bases = pulled?.place === placeOf(root) ? [pulled.text] : [diskTextOf(held), ...(pulled ? [pulled.text] : [])];
  if (fileText === diskTextOf(held) && bases.includes(fileText)) return held;
  const data = mergedSettings(bases.map(dataOfSettings), dataOfSettings(fileText), dataOfSettings(held.text));
  const text = soundText(fileText, data);
  const kept = storedSecretsIn(dataOfSettings(text)).map(({ key }) => key);
  const secrets = Object.entries(held.secrets ?? {}).filter(([key]) => kept.includes(key));
  return { text, ...(text !== fileText && { disk_text: fileText }), secrets: Object.fromEntries(secrets) };
}

/** Two sound edits can make an unsound whole, as when one removes a webhook and the other signs it. The file's then wins. */
function soundText(fileText: string, data: Data): string {
  const merged = textOfSettings(fileText, data);
  const unsound = errorsInSettings(merged).map((finding) => pathAt(merged, finding).slice(0, 1));
  const file = dataOfSettings(fileText);
  return textOfSettings(
    fileText,
    unsound.reduce((mended, path) => setIn(mended, path, getIn(file, path)), data),
  );
}

function mergedSettings(bases: readonly Data[], file: Data, stored: Data): Data {
  let data = mergedKeys(bases, file, stored) ?? new Map();
  // A variable that the file names anew is for the file's address, and never for one that an owner gave since.
  for (const { stored: marker, variable, destination } of secretPlacesIn(file)) {
    const name = getIn(file, variable);
    if (!name || bases.some((base) => same(getIn(base, variable), name))) continue;
    data = setIn(setIn(data, marker, undefined), destination, getIn(file, destination));
  }
  const isLifted = (address: string) =>
    !publicOnlyIn(file).includes(address) && bases.every((base) => publicOnlyIn(base).includes(address));
  return withPublicOnly(data, [...publicOnlyIn(file), ...publicOnlyIn(stored).filter((it) => !isLifted(it))]);
}

/** Each key is the file's where the file has changed it, and else the store's. */
function mergedKeys(
  bases: readonly (Data | undefined)[],
  file: Data | undefined,
  stored: Data | undefined,
): Data | undefined {
  if (bases.some((base) => same(base, file))) return stored;
  if (!isDict(file) || !isDict(stored)) return file;
  const entries = [...new Set([...file.keys(), ...stored.keys()])].flatMap((key) => {
    const value = mergedKeys(
      bases.map((base) => dictOf(base).get(key)),
      file.get(key),
      stored.get(key),
    );
    return value === undefined ? [] : [[key, value] as const];
  });
  return new Map(entries);
}

/**
 * Writes the stored settings into tenant.yaml, and gives the paths written. Edits that were never published stay,
 * unless `force` is set.
 */
export async function pullSettings(
  ports: { readonly objects: ObjectStore },
  root: string,
  tenant: string,
  force = false,
) {
  const [held, local] = await Promise.all([loadSettings(ports, tenant), readSettingsFile(root, tenant)]);
  const keepsEdits = local.exists && !force;
  if (held.text === "" && diskTextOf(held) === "") return [];
  if (keepsEdits && (local.text === undefined || errorsInSettings(local.text).length > 0)) return [];
  const { text } = keepsEdits ? mergeSettingsFile(held, root, local.text ?? "") : held;
  if (local.text !== undefined && normalize(text) === normalize(local.text)) return [];
  const { written } = await writeSources(root, tenant, [["tenant.yaml", text]]);
  const pulled = { text: held.text, place: placeOf(root) };
  await storedSettingsOf(ports.objects, tenant).update((now) => now && { ...now, pulled });
  return written;
}
