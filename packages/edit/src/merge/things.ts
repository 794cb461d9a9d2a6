import { dictOf, getIn, isDict, type Path, setIn } from "../data.ts";
import { ownsField } from "../flow/kinds.ts";
import { renamed } from "../flow/references.ts";
import { withLabels } from "../flow/steps.ts";
import { fieldsOf, flowFilesOf, isSigns, nodesOf, operandsOf, type Project } from "../project.ts";
import type { MaybeData } from "./sides.ts";

/** What a flow defines in one place and names in others. A computed value counts as a field. */
export type Thing =
  | readonly [kind: "node" | "field" | "product" | "picture", name: string]
  | readonly [kind: "option", field: string, value: string];

export const keyOf = (thing: Thing) => JSON.stringify(thing);

export const optionsOf = (project: Project, field: string) =>
  withLabels(fieldsOf(project).get(field)?.data.get("values"));

export function definitionOf(
  project: Project,
  [kind, name, value = ""]: Thing,
): { path: Path; data: MaybeData } | undefined {
  if (kind === "node") return nodesOf(project).get(name);
  const field = operandsOf(project).get(name);
  if (kind === "field") return field;
  const data = kind === "option" ? optionsOf(project, name).get(value) : undefined;
  return field && data !== undefined ? { path: [...field.path, "values", value], data } : undefined;
}

export const thingsOf = (project: Project): Thing[] => [
  ...[...nodesOf(project).keys()].map((id): Thing => ["node", id]),
  ...[...operandsOf(project).keys()].flatMap((name): Thing[] => [
    ["field", name],
    ...[...optionsOf(project, name).keys()].map((value): Thing => ["option", name, value]),
  ]),
];

/** Copies a thing's definition from `source`, or with no source removes it. References stay as they are. */
export function withDefinition(project: Project, thing: Thing, source: Project | undefined): Project {
  const wanted = source && definitionOf(source, thing);
  const [kind, name, value = ""] = thing;
  const path = (kind === "option" ? fieldsOf(project).get(name) : (definitionOf(project, thing) ?? wanted))?.path;
  if (!path) return project;
  if (kind !== "option") return setIn(project, path, wanted?.data, true);
  const at = [...path, "values"];
  return getIn(project, at)
    ? setIn(project, at, setIn(optionsOf(project, name), [value], wanted?.data, true))
    : project;
}

/** For each thing that is named, by its key, how often each node, field or other section names it. */
export function mentionsOf(project: Project, files = [...project.keys()]) {
  const mentions = new Map<string, { thing: Thing; by: Map<string, number> }>();
  const flowFiles = flowFilesOf(project);
  function search(holder: string, path: Path) {
    function note(thing: Thing) {
      const found = mentions.get(keyOf(thing)) ?? { thing, by: new Map() };
      mentions.set(keyOf(thing), found);
      found.by.set(holder, (found.by.get(holder) ?? 0) + 1);
      return thing.at(-1) as string;
    }
    renamed(setIn<Project>(new Map(), path, getIn(project, path)), {
      node: (id) => note(["node", id]),
      field: (name) => note([ownsField(dictOf(nodesOf(project).get(name)?.data)) ? "node" : "field", name]),
      value: (field, value) => note(["option", field, value]),
      product: (id) => note(["product", id]),
      picture: (name) => note(["picture", name]),
    });
  }
  for (const file of files) {
    if (!flowFiles.includes(file)) search(file, [file]);
    else
      for (const [section, data] of dictOf(project.get(file))) {
        if (isDict(data) && ["nodes", "fields", "computed"].includes(section))
          for (const name of data.keys()) search(`${section}/${name}`, [file, section, name]);
        else search(section, [file, section]);
      }
  }
  return mentions;
}

/** What the flow and its tables name, apart from its tests and examples. */
export const flowMentions = (project: Project) =>
  mentionsOf(project, [...flowFilesOf(project), ...[...project.keys()].filter(isSigns)]);
