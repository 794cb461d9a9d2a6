import { type Data, type Dict, dictOf, getIn, namesOf, textOf } from "../data.ts";
import { isSigns, nodesOf, type Project, tableNameOf } from "../project.ts";

/**
 * The table of an `identify` step. Rows, signs and values go by their ids, and those that the flow lacks as they were
 * written. A repeated row or heading has spaces added, so that nothing is lost.
 */
export interface Signs {
  /** The field whose values the rows are. */
  readonly identifies: string;
  readonly signs: readonly string[];
  /** By row and then by sign, the cells that are not empty. */
  readonly rows: Dict;
}

/** The most rows of a table, and the most columns after the first. */
export const TABLE_LIMITS = { candidates: 1_000, signs: 200 } as const;

export const signsOf = (data: Data | undefined): Signs => ({
  identifies: textOf(getIn(data, ["identifies"])) ?? "",
  signs: namesOf(getIn(data, ["signs"])),
  rows: dictOf(getIn(data, ["rows"])),
});

/** A table as a project holds it. */
export const signsData = ({ identifies, signs, rows }: Signs): Dict =>
  new Map<string, Data>(Object.entries({ identifies, signs, rows }));

export const emptySigns = (identifies: string): Signs => ({ identifies, signs: [], rows: new Map() });

export const cellIn = ({ rows }: Signs, row: string, sign: string) => textOf(getIn(rows, [row, sign])) ?? "";

/** The source that a step names as its table. */
export function tableFileOf(node: Dict): string | undefined {
  const file = tableNameOf(textOf(node.get("table")) ?? "");
  return node.has("identify") && isSigns(file) ? file : undefined;
}

/** By file, the field of each table that a step names. */
export const namedTablesOf = (project: Project): ReadonlyMap<string, string> =>
  new Map(
    [...nodesOf(project).values()].flatMap(({ data }): [string, string][] => {
      const file = tableFileOf(data);
      return file === undefined ? [] : [[file, textOf(data.get("identify")) ?? ""]];
    }),
  );

/** By file. One that cannot be read is left out. */
export const signTablesOf = (project: Project): ReadonlyMap<string, Signs> =>
  new Map([...project].flatMap(([file, data]) => (isSigns(file) ? [[file, signsOf(data)]] : [])));

export const withSigns = (project: Project, file: string, change: Partial<Signs>): Project =>
  new Map(project).set(file, signsData({ ...signsOf(project.get(file)), ...change }));

export function withoutUnnamedTables(project: Project): Project {
  const named = namedTablesOf(project);
  const kept = [...project].filter(([file]) => !isSigns(file) || named.has(file));
  return kept.length === project.size ? project : new Map(kept);
}
