import type { SettingsView } from "#protocol";
import type { Box } from "./boxes.ts";

export type Saved = Readonly<SettingsView>;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const valueAt = (root: unknown, path: readonly string[]) =>
  path.reduce((value, part) => (isObject(value) && Object.hasOwn(value, part) ? value[part] : undefined), root);

export const keysAt = (saved: Saved, key: string) => (isObject(saved[key]) ? Object.keys(saved[key]) : []);

/** An emergency text that names no language is in the flow's first. */
export function withTextByLanguage(saved: Saved, language: string): Saved {
  const text = saved.emergency_text;
  return text === undefined || isObject(text) ? saved : { ...saved, emergency_text: { [language]: text } };
}

/** The text that stands for an empty list of recipients. */
export const NOBODY = "[]";

/** What a box shows of the saved settings. */
export function textOf({ kind, path }: Box, saved: Saved): string {
  const value = valueAt(saved, path) ?? "";
  if (kind === "recipients" && Array.isArray(value) && value.length === 0) return NOBODY;
  if (kind === "flag") return value === true ? "true" : "";
  return Array.isArray(value) ? value.join(kind === "ranges" ? ", " : "\n") : String(value);
}

/** The setting that a box's text stands for, or null for none. What cannot be read stays text, for the server to refuse. */
export function settingOf({ kind }: Box, typed: string): unknown {
  const text = typed.trim();
  if (text === "") return null;
  switch (kind) {
    case "address":
    case "logo":
      return withScheme(text);
    case "addresses":
      return itemsIn(text, /[\s,;]+/).map(withScheme);
    case "recipients":
      return text === NOBODY ? [] : itemsIn(text, /[\n,;]+/);
    case "mailboxes":
    case "days":
      return itemsIn(text, /[\n,;]+/);
    case "integer":
      return /^-?\d+$/.test(text) ? Number(text) : text;
    case "number":
      // "1.000" is one to some and a thousand to others.
      return /^-?(\d+([.,]\d\d?)?|0[.,]\d+)$/.test(text) ? Number(text.replace(",", ".")) : text;
    case "colour":
      return /^[\da-f]{6}$/i.test(text) ? `#${text}` : text;
    case "flag":
      return true;
    default:
      return text;
  }
}

const itemsIn = (text: string, separator: RegExp) => text.split(separator).flatMap((item) => item.trim() || []);

/** People write their site as shop.example. */
const withScheme = (text: string) =>
  /^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?]|$)/u.test(text) ? `https://${text}` : text;
