import { type Data, type Dict, dictOf, getIn, listOf, namesOf, type Path } from "./data.ts";

export const MAIN = "flows.yaml";
export const EXAMPLES_FILE = "examples.yaml";

export type Sources = Readonly<Record<string, string>>;

/** The data of a flow's files, its tables, its tests and its examples, by file. So a path in it begins with a file's name. */
export type Project = Dict;

/** A node, a field, a computed value, a guard or a safety rule. */
export interface Part {
  readonly path: Path;
  readonly data: Dict;
}

/** The name that a file beside flows.yaml has as a source, however its capitals and its extension are written. */
export const sourceNameOf = (file: string) =>
  file
    .normalize("NFC")
    .toLowerCase()
    .replace(/\.yml$/, ".yaml");

/** The source that a step's `table` names. A workbook stands for the CSV of its name. */
export const tableNameOf = (written: string) =>
  sourceNameOf(written.replace(/^\.[/\\]/, "")).replace(/\.xlsx$/, ".csv");

export const isTests = (file: string) => file.startsWith("tests/");

/** A file beside flows.yaml that may be the table of an `identify` step. */
export const isSigns = (file: string) => /^(?!(products|faq|catalogue)\.)[^/\\]+\.csv$/.test(file);

export const includesOf = (file: Data | undefined) =>
  namesOf(getIn(file, ["include"])).map((name) => sourceNameOf(name.replace(/^\.[/\\]/, "")));

export function perProject<T>(compute: (project: Project) => T): (project: Project) => T {
  const known = new WeakMap<Project, T>();
  return (project) => known.get(project) ?? (known.set(project, compute(project)).get(project) as T);
}

export const flowFilesOf = (project: Project) =>
  [...project.keys()].filter((file) => !isTests(file) && !isSigns(file) && file !== EXAMPLES_FILE);

const named = (section: string) =>
  perProject((project): ReadonlyMap<string, Part> => {
    const parts = new Map<string, Part>();
    for (const file of flowFilesOf(project))
      for (const [name, data] of dictOf(getIn(project, [file, section])))
        if (!parts.has(name)) parts.set(name, { path: [file, section, name], data: dictOf(data) });
    return parts;
  });

const listed = (section: string) =>
  perProject((project): readonly Part[] =>
    flowFilesOf(project).flatMap((file) =>
      listOf(getIn(project, [file, section])).map((data, at) => ({ path: [file, section, at], data: dictOf(data) })),
    ),
  );

export const [nodesOf, fieldsOf, computedOf] = [named("nodes"), named("fields"), named("computed")];
/** The fields and the computed values, which share their names. */
export const operandsOf = perProject(
  (project): ReadonlyMap<string, Part> => new Map([...fieldsOf(project), ...computedOf(project)]),
);
export const [guardsOf, rulesOf] = [listed("guards"), listed("safety")];

export function languagesOf(project: Project): [string, ...string[]] {
  const [first = "en", ...others] = namesOf(getIn(project, [MAIN, "languages"]));
  return [first, ...others];
}
