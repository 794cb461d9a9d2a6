const PLACEHOLDER = /\{\{\s*([^{}\s](?:[^{}]*[^{}\s])?)\s*\}\}/g;

/** The names inside `{{ }}` in a staff-written text. */
export function placeholders(template: string): string[] {
  return [...template.matchAll(PLACEHOLDER)].map(([, name]) => name ?? "");
}

/** A text for the customer. `markup` is there only when it differs, and escapes what was substituted. */
export interface Filled {
  readonly text: string;
  readonly markup?: string;
}

export function fill(template: string, lookUp: (name: string) => string): Filled {
  const text = template.replace(PLACEHOLDER, (_, name: string) => lookUp(name));
  if (text === template) return { text };
  const markup = template.replace(PLACEHOLDER, (_, name: string) => escapeMarkup(lookUp(name)));
  return markup === text ? { text } : { text, markup };
}

function escapeMarkup(value: string): string {
  return value
    .replace(/[\\*[\]()]/g, "\\$&")
    .replace(/^([ \t]*)-/gm, "$1\\-")
    .replace(/^([ \t]*\d+)\./gm, "$1\\.");
}
