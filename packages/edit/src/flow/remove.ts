import { type Data, dictOf, getIn, listOf, namesOf, same, setIn, textOf } from "../data.ts";
import { namer } from "../namer.ts";
import { computedOf, EXAMPLES_FILE, fieldsOf, isTests, nodesOf, operandsOf, type Project } from "../project.ts";
import { CannotEdit } from "../refusal.ts";
import { signsOf, signTablesOf, tableFileOf, withoutUnnamedTables } from "../signs/table.ts";
import { ownsField } from "./kinds.ts";
import { renamed } from "./references.ts";
import type { Created } from "./steps.ts";
import { allWaysOf, onwardOf, reachedIn, setTarget, waysOf } from "./ways.ts";

const without = (gone: string) => (name: string) => (name === gone ? undefined : name);

/**
 * The ways to the node then lead where its first way did, or nowhere. A field that only this node asked is removed too,
 * and so is its table.
 */
export function removeNode(start: Project, id: string): Project {
  const data = dictOf(nodesOf(start).get(id)?.data);
  const ways = waysOf(start, id).filter(({ to, laps }) => to !== undefined && !laps);
  const onward = onwardOf(ways)?.to;
  // A way back that went past this node might ask nothing afresh.
  const arriving = allWaysOf(start).filter(({ to, from, laps }) => to === id && from !== id && !laps);
  const bypassed = onward === undefined ? start : arriving.reduce((next, way) => setTarget(next, way, onward), start);
  const project = renamed(bypassed, { node: without(id), field: ownsField(data) ? without(id) : undefined });
  const own = namesOf([data.get("ask") ?? null, data.get("identify") ?? null]);
  return withoutUnused(withoutUnnamedTables(project), [...own, ...signsOf(start.get(tableFileOf(data) ?? "")).signs]);
}

/** Removes those of some fields that nothing in the flow or its tables names. */
export function withoutUnused(project: Project, names: readonly string[]): Project {
  const isRemovable = (name: string) => fieldsOf(project).get(name)?.data.has("group") === false;
  const unused = new Set(names.filter(isRemovable));
  if (unused.size === 0) return project;
  let others: Project = new Map([...project].filter(([file]) => !isTests(file) && file !== EXAMPLES_FILE));
  for (const name of unused) others = setIn(others, fieldsOf(project).get(name)?.path ?? [], undefined);
  renamed(others, {
    field(name) {
      unused.delete(name);
      return name;
    },
  });
  return unused.size === 0 ? project : renamed(project, { field: (name) => (unused.has(name) ? undefined : name) });
}

/** Removes a field or a computed value, and the edges that test it. */
export const removeField = (project: Project, name: string) => renamed(project, { field: without(name) });

export const removeValues = (project: Project, field: string, gone: readonly string[]) =>
  renamed(project, { value: (of, value) => (of === field && gone.includes(value) ? undefined : value) });

export const removeValue = (project: Project, field: string, gone: string) => removeValues(project, field, [gone]);

/** Gives a node, a field, or both where they are one, another id. A computed value counts as a field. */
export function renamePart(project: Project, kind: "node" | "field", from: string, to: string): Project {
  const isBoth = ownsField(dictOf(nodesOf(project).get(from)?.data));
  const isField = operandsOf(project).has(to) || ownsField(dictOf(nodesOf(project).get(to)?.data));
  const isTaken =
    (nodesOf(project).has(to) && (kind === "node" || isBoth)) || (isField && (kind === "field" || isBoth));
  if (from !== to && isTaken) throw new CannotEdit("name_taken");
  const swap = (name: string) => (name === from ? to : name);
  return renamed(project, isBoth ? { node: swap, field: swap } : { [kind]: swap });
}

/** Renames a new part whose id the published flow has, since a merge would take it for the removed part of that id. */
export function withUnusedId(published: Project, { project, id }: Created): Created {
  const idsOf = (of: Project) => [...nodesOf(of).keys(), ...operandsOf(of).keys()];
  if (!idsOf(published).includes(id)) return { project, id };
  const fresh = namer([...idsOf(published), ...idsOf(project)])(id, true);
  const swap = (name: string) => (name === id ? fresh : name);
  return { id: fresh, project: renamed(project, { node: swap, field: swap }) };
}

export interface Consequence {
  readonly kind: "node" | "field" | "computed" | "test" | "table" | "row";
  /** A table goes by its field, and a row by that field and its value, with a line break between. */
  readonly name: string;
  readonly fate: "removed" | "changed" | "cut_off";
}

/** All that an edit removes or changes, and the nodes that it leaves out of every conversation. */
export function consequencesOf(before: Project, after: Project): Consequence[] {
  const testsOf = (project: Project) =>
    new Map(
      [...project].flatMap(([file, data]) =>
        (isTests(file) ? listOf(data) : []).map((test) => [textOf(getIn(test, ["name"])) ?? "", { data: test }]),
      ),
    );
  const changesIn = (kind: Consequence["kind"], partsOf: (of: Project) => ReadonlyMap<string, { data: Data }>) => {
    const now = partsOf(after);
    return [...partsOf(before)].flatMap(([name, { data }]): Consequence[] =>
      same(now.get(name)?.data, data) ? [] : [{ kind, name, fate: now.has(name) ? "changed" : "removed" }],
    );
  };
  const tablesOf = (project: Project) =>
    new Map([...signTablesOf(project).values()].map(({ identifies, signs }) => [identifies, { data: signs }]));
  // A table that comes or goes is told once, and not row by row.
  const rowsOf = (project: Project) =>
    new Map(
      [...signTablesOf(project)].flatMap(([file, { identifies, rows }]) =>
        before.has(file) && after.has(file) ? [...rows].map(([row, data]) => [`${identifies}\n${row}`, { data }]) : [],
      ),
    );
  const parts = [
    ...changesIn("node", nodesOf),
    ...changesIn("field", fieldsOf),
    ...changesIn("computed", computedOf),
    ...changesIn("table", tablesOf),
    ...changesIn("row", rowsOf),
    ...changesIn("test", testsOf),
  ];
  const reached = reachedIn(after);
  const cutOff = [...reachedIn(before).keys()].filter((id) => !reached.has(id) && nodesOf(after).has(id));
  return [...parts, ...cutOff.map((name) => ({ kind: "node", name, fate: "cut_off" }) as const)];
}
