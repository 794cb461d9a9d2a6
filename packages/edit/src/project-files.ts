import { type Data, isDict } from "./data.ts";
import { EXAMPLES_FILE, includesOf, isSigns, isTests, MAIN, type Project, type Sources } from "./project.ts";
import { CannotEdit } from "./refusal.ts";
import { readSigns } from "./signs/read-signs.ts";
import { namedTablesOf } from "./signs/table.ts";
import { writeSigns } from "./signs/write-signs.ts";
import { unusedPictures } from "./unused-pictures.ts";
import { readYaml } from "./yaml/read.ts";
import { rewriteYaml } from "./yaml/rewrite.ts";

/** Throws `CannotEdit` when a file of the flow is not YAML. Any other that cannot be read is left out. */
export function openProject(sources: Sources): Project {
  const project = new Map<string, Data>();
  const files = new Set([MAIN]);
  for (const file of files) {
    const data = readYaml(sources[file] ?? "")?.data;
    if (data === undefined || (data !== null && !isDict(data))) throw new CannotEdit("unreadable", [file]);
    project.set(file, data);
    for (const name of includesOf(data)) if (Object.hasOwn(sources, name)) files.add(name);
  }
  for (const [file, text] of Object.entries(sources)) {
    const data = isTests(file) || file === EXAMPLES_FILE ? readYaml(text)?.data : undefined;
    if (data !== undefined) project.set(file, data);
  }
  for (const [file, identifies] of namedTablesOf(project)) {
    const data = readSigns(sources[file] ?? "", project, identifies);
    if (data !== undefined) project.set(file, data);
  }
  return project;
}

/** The new text of each file in which `after` differs. Null removes one. Throws `CannotEdit`. */
export function saveProject(sources: Sources, before: Project, after: Project): Record<string, string | null> {
  const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
    (file) => !isSigns(file) && before.get(file) !== after.get(file),
  );
  const texts = changed.map((file) => {
    const data = after.get(file);
    if (data === undefined && file !== MAIN && !includesOf(after.get(MAIN)).includes(file)) return [file, null];
    const text = rewriteYaml(sources[file] ?? "", data ?? null);
    if (text === undefined) throw new CannotEdit("unreadable", [file]);
    return [file, text];
  });
  const changes = { ...Object.fromEntries(texts), ...savedTables(sources, before, after) };
  return { ...changes, ...droppedPictures(sources, changes) };
}

/** A picture goes with the last text that named it. One that was added and is not named yet stays. */
function droppedPictures(sources: Sources, changes: Record<string, string | null>): Record<string, null> {
  const after = Object.entries({ ...sources, ...changes }).map(([file, text]) => [file, text ?? ""]);
  const unused = unusedPictures(Object.fromEntries(after));
  const waiting = unused.length > 0 ? unusedPictures(sources) : [];
  return Object.fromEntries(unused.filter((name) => !waiting.includes(name)).map((name) => [name, null]));
}

/** A table that no step names any more is removed. One that goes by a label that has changed is written anew. */
function savedTables(sources: Sources, before: Project, after: Project): Record<string, string | null> {
  const named = namedTablesOf(after);
  const texts = [...new Set([...namedTablesOf(before).keys(), ...named.keys()])].flatMap((file) => {
    const [old, data] = [sources[file], after.get(file)];
    if (!named.has(file)) return old === undefined ? [] : [[file, null]];
    if (data === undefined || (old === undefined && data === before.get(file))) return [];
    const text = writeSigns(old, after, data);
    return text === old ? [] : [[file, text]];
  });
  return Object.fromEntries(texts);
}
