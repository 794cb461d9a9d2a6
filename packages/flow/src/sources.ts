import { createHash } from "node:crypto";
import { sourceNameOf } from "#edit";
import { LIMITS } from "./limits.ts";

export const EXAMPLES_FILE = "examples.yaml";
export const CASES_FILE = "cases.jsonl";

export const CATALOGUE_FILES = ["catalogue.csv", "catalogue.tsv", "catalogue.txt", "catalogue.xml"];

/** How the columns of a catalogue in no known format are read. */
export const MAPPING_FILE = "catalogue.mapping.yaml";

/** A tenant's decoded files, by the names in `SOURCE_NAMES`. A picture is in base64. */
export type Sources = Readonly<Record<string, string>>;

/** The shop's export. More than one is a mistake. */
export const catalogueIn = (sources: Sources) => CATALOGUE_FILES.filter((name) => sources[name] !== undefined);

export const isKnowledge = (name: string) => /^(products|faq|catalogue)\./.test(name);

export const byteLimitOf = (name: string) =>
  CATALOGUE_FILES.includes(name) ? LIMITS.catalogueBytes : LIMITS.fileBytes;

/** A file beside flows.yaml that may be included. */
export const isIncludable = (name: string) =>
  /^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,90}\.yaml$/u.test(name) &&
  name === sourceNameOf(name) &&
  !/^(flows|tenant|examples)\.yaml$/.test(name) &&
  !isKnowledge(name);

/** A file beside flows.yaml that an `identify` step may name as its table. */
export const isSignTable = (name: string) => name.endsWith(".csv") && isIncludable(name.replace(/csv$/, "yaml"));

export const isPicture = (name: string) =>
  /^images(\/[\p{L}\p{N}_][\p{L}\p{N}_. ()+-]{0,90}){1,4}(?<=\.(png|jpe?g|webp|gif))$/iu.test(name) &&
  name.startsWith("images/");

/** Whether a file is part of a version only if the flow names it. */
export const isAttached = (name: string) => isIncludable(name) || isSignTable(name) || isPicture(name);

/** Where a source lives, from the project's root. */
export function sourcePath(name: string, tenant: string): string {
  return `${isKnowledge(name) ? "knowledge" : "flows"}/${tenant}/${name}`;
}

/** Without the marks that depend only on which editor saved the text. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

/** Pasted text brings spaces and accents that look ordinary and compare as different. */
export const normalizePasted = (text: string) =>
  text
    .normalize("NFC")
    .replace(/[\u00A0\u2007\u202F]/g, " ")
    .replace(/[\u200B\uFEFF]/g, "");

export const withNormalizedYaml = (sources: Sources): Sources =>
  Object.fromEntries(
    Object.entries(sources).map(([file, text]) => [file, file.endsWith(".yaml") ? normalize(text) : text]),
  );

export function hashSources(sources: Sources): string {
  const files = Object.keys(sources)
    .sort()
    .map((name) => [name, normalize(sources[name] ?? "")]);
  return createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16);
}

export const hashOfExport = (text: string) => hashSources({ text });

const SOURCE_NAME =
  /^((flows|examples)\.yaml|cases\.jsonl|(products|faq)\.(yaml|csv)|catalogue\.(csv|tsv|txt|xml|mapping\.yaml)|tests\/(?![.~#])[^/\\\p{Cc}]+\.yaml)$/u;

/** `isSourceName` in words. */
export const SOURCE_NAMES =
  "flows.yaml and the files that it includes, its tables as .csv, images/<name>, examples.yaml, cases.jsonl, products and faq as .yaml or .csv, catalogue as .csv, .tsv, .txt or .xml, catalogue.mapping.yaml, and tests/<name>.yaml";

/** Whether a tenant's folders can hold a file by this name, and give it back as the same source. */
export const isSourceName = (name: string): boolean => SOURCE_NAME.test(name) || isAttached(name);

/** In characters. */
export const sizeOfSources = (sources: Sources) => Object.values(sources).reduce((sum, text) => sum + text.length, 0);
