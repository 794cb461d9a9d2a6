import { color } from "d3-color";
import { type Data, dataOf, dictOf, getIn, isDict, pathAt, same, setIn, textOf } from "#edit";
import { type Cause, renderCause, words } from "#findings";
import { dataOfSettings, errorsInSettings, type Finding, textOfSettings, withoutPastedMarks } from "#flow";
import type { SettingFault, SettingsPatch } from "#protocol";
import { changeTenant, type RegisterPorts, readRegister, type Secrets, storedSettingsOf } from "#store";
import { dotted, publicOnlyIn, STORED, secretPlacesIn, storedSecretsIn, withPublicOnly } from "./keys.ts";
import { beyondAnOwner, type Fault, newAddresses } from "./owner-limits.ts";
import { diskTextOf, NO_SETTINGS, type Stored, sealSecret } from "./stored-settings.ts";

interface Ports extends RegisterPorts, Secrets {
  /** Why this server cannot use a choice of `model`. */
  readonly modelFault?: (choice: string) => string | undefined;
}

interface Author {
  readonly isOperator: boolean;
}

const LONGEST_SECRET = 2_000;
const LONGEST_TEXT = 50_000;
const MOST_FAULTS = 50;

export class InvalidSettings extends Error {
  readonly faults: readonly SettingFault[];

  constructor(all: readonly SettingFault[]) {
    const faults = all.filter(({ key }, at) => all.findIndex((other) => other.key === key) === at);
    const named = faults.slice(0, 5).map(({ key, finding }) => `${key && `${key}: `}${finding.message}`);
    super(`Nothing was saved. ${named.join(" ")}`.slice(0, 1_000));
    this.faults = faults.slice(0, MOST_FAULTS);
  }
}

/** Saves a JSON merge patch whole and tells every server, or throws `InvalidSettings`. */
export async function patchSettings(
  ports: Ports,
  tenant: string,
  patch: SettingsPatch,
  author: Author,
): Promise<Stored> {
  if (JSON.stringify(patch).length > LONGEST_TEXT) throw tooLarge();
  // Throws where the servers could not be told, before anything is saved.
  await readRegister(ports.objects);
  const stored = await storedSettingsOf(ports.objects, tenant).updateOrReplace((held) =>
    patched(ports, tenant, held ?? NO_SETTINGS, withoutPastedMarks(dataOf(patch)), author),
  );
  await changeTenant(ports, tenant);
  return stored ?? NO_SETTINGS;
}

/** The dotted keys that a patch sets or removes. */
export const keysIn = (patch: SettingsPatch) => pathsIn(dataOf(patch)).map(dotted);

const pathsIn = (data: Data, above: string[] = []): string[][] =>
  isDict(data) ? [...data].flatMap(([key, item]) => pathsIn(item, [...above, key])) : [above];

function patched(ports: Ports, tenant: string, held: Stored, patch: Data, { isOperator }: Author): Stored {
  const before = dataOfSettings(held.text);
  const odd = unsafeKeys(before, patch);
  if (odd.length > 0) throw new InvalidSettings(odd.map(worded));
  const { after, typed, faults } = takeSecrets(before, merged(before, patch) ?? new Map(), patch, isOperator);
  if (!isOperator) faults.push(...beyondAnOwner(before, after));
  faults.push(...unusableValues(before, after, isOperator ? ports.modelFault : undefined));

  const given = isOperator ? [] : newAddresses(before, after).map(({ address }) => address);
  const text = textOfSettings(held.text, withPublicOnly(after, [...publicOnlyIn(after), ...given]));
  if (text.length > Math.max(LONGEST_TEXT, held.text.length)) throw tooLarge();
  const all = [...faults.map(worded), ...errorsInSettings(text).map((finding) => placed(finding, text))];
  if (all.length > 0) throw new InvalidSettings(all);

  const secrets = storedSecretsIn(after).flatMap(({ key }) => {
    const value = typed.get(key);
    const sealed = value === undefined ? held.secrets?.[key] : sealSecret(ports, tenant, key, value);
    return sealed ? [[key, sealed]] : [];
  });
  return { ...held, text, disk_text: diskTextOf(held), secrets: Object.fromEntries(secrets) };
}

/** YAML gives some keys a meaning of its own: `<<` would bring in others unchecked. */
function unsafeKeys(before: Data, patch: Data): Fault[] {
  return pathsIn(patch).flatMap((path) => {
    const at = path.findIndex((key, at) => !/^[\p{L}\p{N}_-]+$/u.test(key) && !getIn(before, path.slice(0, at + 1)));
    return at < 0
      ? []
      : { key: dotted(path.slice(0, at + 1)), why: words("schema/unknown-key", { key: path[at] ?? "" }) };
  });
}

/** What a file may hold, since only a browser or this server can tell that it is wrong. */
function unusableValues(before: Data, after: Data, modelFault: Ports["modelFault"]): Fault[] {
  const changed = (...path: string[]) =>
    same(getIn(before, path), getIn(after, path)) ? undefined : textOf(getIn(after, path));
  const [model, accent] = [changed("model"), changed("theme", "accent")];
  const why = model && modelFault?.(model);
  return [
    ...(why ? [{ key: "model", why: words("schema/unusable-model", { why }) }] : []),
    ...(accent && !color(accent) ? [{ key: "theme.accent", why: words("schema/not-a-colour", { text: accent }) }] : []),
  ];
}

/** RFC 7386, but a map that is left empty is removed, since an empty `hours` would mean always closed. */
function merged(held: Data | undefined, patch: Data): Data | undefined {
  if (!isDict(patch)) return patch ?? undefined;
  const result = new Map(dictOf(held));
  for (const [key, item] of patch) {
    const value = merged(result.get(key), item);
    if (value === undefined) result.delete(key);
    else result.set(key, value);
  }
  return result.size > 0 ? result : undefined;
}

/** Takes the secrets that were typed out of the settings. No secret follows its address to another unasked. */
function takeSecrets(before: Data, withSecrets: Data, patch: Data, isOperator: boolean) {
  let after = withSecrets;
  const typed = new Map<string, string>();
  const faults: Fault[] = [];
  for (const { key, stored, variable, destination } of secretPlacesIn(withSecrets)) {
    const given = getIn(patch, stored);
    const isNamedAnew = getIn(patch, variable) && !same(getIn(before, variable), getIn(patch, variable));
    const isMoved = getIn(after, destination) && !same(getIn(before, destination), getIn(after, destination));
    if (given) {
      const value = textOf(given)?.trim() ?? "";
      if (value.length <= LONGEST_SECRET && /^[ -~]+$/.test(value)) typed.set(key, value);
      else faults.push({ key, why: words("schema/not-a-secret", { limit: LONGEST_SECRET }) });
      after = setIn(after, stored, STORED);
      if (!isNamedAnew || isOperator) after = setIn(after, variable, undefined);
    } else if (given === "") {
      faults.push({ key, why: words("schema/secret-needed") });
      after = setIn(after, stored, STORED);
    } else if (isNamedAnew) after = setIn(after, stored, undefined);
    else if (given === null) after = setIn(after, variable, undefined);
    else if (isMoved) {
      // Only Meta is sent WhatsApp's secrets, so an owner's own may serve another number. The operator's may not.
      const isAtRisk = getIn(after, variable) ? !isOperator : getIn(after, stored) && stored[0] !== "whatsapp";
      if (isAtRisk) faults.push({ key, why: words("schema/secret-again") });
    }
  }
  return { after, typed, faults };
}

const tooLarge = () =>
  new InvalidSettings([worded({ key: "", why: words("schema/settings-too-large", { limit: LONGEST_TEXT }) })]);

const worded = ({ key, why }: Fault): SettingFault => ({ key, finding: { ...why, ...renderCause(why as Cause) } });

function placed({ code, params, advice, message, hint, ...at }: Finding, text: string): SettingFault {
  const path = pathAt(text, at);
  const missing = code === "schema/missing-key" ? String(params.key) : undefined;
  if (missing?.endsWith("_env"))
    return worded({ key: dotted([...path, missing.replace(/_env$/, "")]), why: words("schema/secret-needed") });
  return { key: dotted(missing ? [...path, missing] : path), finding: { code, params, advice, message, hint } };
}
