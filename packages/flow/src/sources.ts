import { createHash } from "node:crypto";

export const EXAMPLES_FILE = "examples.yaml";
export const CASES_FILE = "cases.jsonl";

/** A tenant's decoded files by name: flows.yaml, those two, products and faq as .yaml or .csv, tests/<name>.yaml. */
export type Sources = Readonly<Record<string, string>>;

/** Where a source lives, from the project's root. */
export function pathOf(name: string, tenant: string): string {
  return `${/^(products|faq)\./.test(name) ? "knowledge" : "flows"}/${tenant}/${name}`;
}

/** Without the marks that depend only on which editor saved the text. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

export function hashSources(sources: Sources): string {
  const files = Object.keys(sources)
    .sort()
    .map((name) => [name, normalize(sources[name] ?? "")]);
  return createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16);
}

const SOURCE_NAME =
  /^((flows|examples)\.yaml|cases\.jsonl|(products|faq)\.(yaml|csv)|tests\/(?![.~#])[^/\\\p{Cc}]+\.yaml)$/u;

/** The same in words. */
export const SOURCE_NAMES =
  "flows.yaml, examples.yaml, cases.jsonl, products and faq as .yaml or .csv, and tests/<name>.yaml";

/** Whether a tenant's folders can hold a file by this name, and give it back as the same source. */
export const isSourceName = (name: string): boolean => SOURCE_NAME.test(name);
