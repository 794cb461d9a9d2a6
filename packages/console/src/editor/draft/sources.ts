/** A tenant's files by name. */
export type Sources = Readonly<Record<string, string>>;

/** New texts by file name. Null removes the file. */
export type Changes = Readonly<Record<string, string | null>>;

export interface Published {
  readonly version: string | null;
  readonly sources: Sources;
}

export const FLOW = "flows.yaml";
export const EXAMPLES = "examples.yaml";
export const CASES = "cases.jsonl";

export const namesIn = (...all: Sources[]) => [...new Set(all.flatMap(Object.keys))].sort();

export function changesFrom(before: Sources, after: Sources): Changes {
  const changed = namesIn(before, after).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(changed.map((name) => [name, after[name] ?? null]));
}

export function withChanges(sources: Sources, changes: Changes): Sources {
  const files = Object.entries({ ...sources, ...changes });
  return Object.fromEntries(files.filter((file): file is [string, string] => file[1] !== null));
}

/** A name under tests/ that every file system takes and that no file has yet. */
export function testFileName(wish: string, sources: Sources): string {
  const words = wish
    .replace(/^tests\/|\.ya?ml$/gi, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}_]+/gu);
  const stem = `tests/${words?.join("-").slice(0, 60) ?? "test"}`;
  const taken = new Set(Object.keys(sources).map((name) => name.toLowerCase()));
  for (let count = 1; ; count++) {
    const name = `${stem}${count > 1 ? `-${count}` : ""}.yaml`;
    if (!taken.has(name)) return name;
  }
}
