import { isSameLabel } from "#text";
import {
  type Data,
  type Dict,
  dataOf,
  dictOf,
  flagOf,
  getIn,
  isDict,
  listOf,
  namesOf,
  type Path,
  same,
  setIn,
  textOf,
} from "../data.ts";
import { guardsOf, MAIN, nodesOf, type Project } from "../project.ts";
import { CannotEdit } from "../refusal.ts";
import { answeredAt, ownsField, stepKindOf } from "./kinds.ts";
import { FlowLabels, typeOf, valueKey, valuesOf } from "./names.ts";

/** A way out of a node, the start or a guard. A "loose" one is not written yet, and has no `to`. */
export interface Way {
  /** Unique among the ways of its node. */
  readonly key: string;
  readonly kind: "start" | "guard" | "yes" | "no" | "worked" | "failed" | "unsure" | "next" | "edge" | "then";
  readonly from?: string;
  /** Where it is written, or would be. */
  readonly path: Path;
  readonly to: string | undefined;
  /** An edge with no condition is the `otherwise`. */
  readonly when?: Data;
  /** On a way back: how often it may be taken. */
  readonly laps?: number;
  /** True when it may stay loose, as far as can be told without the prover. */
  readonly optional?: boolean;
}

export const YES_NO_EXITS = { confirm: ["yes", "no"], try: ["worked", "failed"] } as const;

/** The keys of a node that hold one exit each. */
export const EXIT_KEYS = ["next", "yes", "no", "worked", "failed", "unsure"] as const;

/** The way by which a step leads on when it is put on a path, or taken off one: a failed try, or else its first that is not for "unsure". */
export const onwardOf = (ways: readonly Way[]) =>
  ways.find(({ kind }) => kind === "failed") ?? ways.find(({ when }) => !isForUnsure(when)) ?? ways[0];

export const isForUnsure = (when: Data | undefined) => same([...dictOf(when).values()], ["unsure"]);

function written(way: Omit<Way, "to">, exit: Data | undefined): Way[] {
  if (!isDict(exit)) return [{ ...way, to: textOf(exit) }];
  const [to, then] = [textOf(exit.get("to")), textOf(exit.get("then"))];
  if (!exit.has("at_most")) return [{ ...way, to }];
  const { from, path, key } = way;
  return [
    { ...way, to, laps: Number(exit.get("at_most")) },
    { key: `${key} then`, kind: "then", from, path, to: then },
  ];
}

export const startOf = (project: Project): Way => ({
  key: "start",
  kind: "start",
  path: [MAIN, "start"],
  to: textOf(getIn(project, [MAIN, "start"])),
});

export const guardWaysOf = (project: Project): Way[] =>
  guardsOf(project).map(({ path, data }) => ({
    key: path.join("/"),
    kind: "guard",
    path,
    to: textOf(data.get("to")),
    when: data.get("when"),
  }));

export function waysOf(project: Project, from: string): Way[] {
  const node = nodesOf(project).get(from);
  if (!node) return [];
  const { path, data } = node;
  const kind = stepKindOf(data);
  const slot = (key: Way["kind"], optional?: boolean) =>
    written({ key, kind: key, from, path: [...path, key], optional }, data.get(key));
  if (kind === "handoff") return [];
  if (kind === "confirm" || kind === "try") {
    const unsure = data.get("unsure");
    const flag = nodesOf(project).has(textOf(unsure) ?? "") ? undefined : flagOf(unsure);
    const doubt = flag === false ? [] : slot("unsure", true).map((way) => (flag ? { ...way, to: undefined } : way));
    return [...YES_NO_EXITS[kind].flatMap((key) => slot(key)), ...doubt];
  }
  if (data.has("next")) return slot("next");

  const edges = listOf(data.get("edges")).map(dictOf);
  const own = edges.flatMap((edge, at) =>
    written({ key: String(at), kind: "edge", from, path: [...path, "edges", at], when: edge.get("when") }, edge),
  );
  if (edges.some((edge) => !edge.has("when"))) return own;
  const loose = { kind: "edge", from, path: [...path, "edges", edges.length], to: undefined } as const;
  const answers = looseAnswers(project, data, edges).map(([field, value]) => ({
    ...loose,
    key: `=${value}`,
    when: new Map([[field, value]]),
    optional: value === "unsure" && kind === "ask",
  }));
  if (edges.length === 0) return [...answers, ...slot("next", kind !== "wait")];
  return answers.length > 0 ? [...own, ...answers] : [...own, { ...loose, key: "otherwise", optional: true }];
}

/** A card lists no more of a table's rows. */
const MOST_LOOSE_ROWS = 24;

/** The buttons of a question that no edge is for, whatever else is known. */
function looseAnswers(project: Project, node: Dict, edges: readonly Dict[]): [field: string, value: string][] {
  const field = answeredAt(node);
  if (field === undefined || !["enum", "boolean"].includes(typeOf(project, field) ?? "")) return [];
  const tests = edges
    .map((edge) => dictOf(edge.get("when")))
    .flatMap((when) => (when.size === 1 ? (when.get(field) ?? []) : []));
  if (tests.some(isDict) || (node.has("identify") && valuesOf(project, field).length > MOST_LOOSE_ROWS)) return [];
  const taken = namesOf(tests).map((value) => valueKey(project, field, value));
  const own = valuesOf(project, field);
  const labels = new FlowLabels(project);
  const hasOwnUnsure = own.some((value) => isSameLabel(labels.value(field, value), labels.value(field, "unsure")));
  const offersUnsure = flagOf(node.get("unsure")) !== false && edges.length > 0 && !hasOwnUnsure;
  const values = offersUnsure ? [...own, "unsure"] : own;
  return values.filter((value) => !taken.includes(value)).map((value) => [field, value]);
}

export const allWaysOf = (project: Project) => [
  startOf(project),
  ...guardWaysOf(project),
  ...[...nodesOf(project).keys()].flatMap((id) => waysOf(project, id)),
];

/** Maps each node that can be reached from `roots`, with no way back, to the node before it. */
export function reachedFrom(project: Project, roots: readonly (string | undefined)[]): Map<string, string | undefined> {
  const reached = new Map<string, string | undefined>(
    roots.flatMap((id) => (id === undefined ? [] : [[id, undefined]])),
  );
  for (const id of reached.keys())
    for (const { to, laps } of waysOf(project, id))
      if (to !== undefined && !laps && !reached.has(to)) reached.set(to, id);
  return reached;
}

export const reachedIn = (project: Project) =>
  reachedFrom(
    project,
    [startOf(project), ...guardWaysOf(project)].map(({ to }) => to),
  );

/** Points a way at a node, or with none leaves it loose. Throws `CannotEdit` for a circle. */
export function connect(project: Project, way: Way, to: string | undefined): Project {
  const reached = way.from === undefined || way.laps ? undefined : reachedFrom(project, [to]);
  if (way.from !== undefined && reached?.has(way.from)) {
    const circle = [way.from];
    for (let id = reached.get(way.from); id !== undefined; id = reached.get(id)) circle.unshift(id);
    throw new CannotEdit("circle", [way.from, ...circle]);
  }
  return to === undefined ? disconnect(project, way) : setTarget(project, way, to);
}

/** `connect`, without the check for a circle. */
export function setTarget(project: Project, way: Way, to: string): Project {
  const { kind, path, when, from = "" } = way;
  if (isDict(getIn(project, path))) return setIn(project, [...path, kind === "then" ? "then" : "to"], to);
  if (kind !== "edge") return setIn(project, path, to);
  return setIn(
    project,
    path,
    dataOf({ when, otherwise: when ? undefined : true, to, example_message: exampleFor(project, from, when) }),
  );
}

function disconnect(project: Project, { kind, path }: Way): Project {
  if (kind === "start" || kind === "guard") throw new CannotEdit("needed");
  const next = setIn(project, path, undefined);
  return kind === "next" ? setIn(next, [...path.slice(0, -1), "example_message"], undefined) : next;
}

/** The tests are made from examples, so an edge is given one from the start. */
export function exampleFor(project: Project, from: string, when: Data | undefined): string | undefined {
  const node = dictOf(nodesOf(project).get(from)?.data);
  const asked = textOf(node.get("ask"));
  return ownsField(node) || node.has("identify") || (!asked && !when)
    ? undefined
    : new FlowLabels(project).example(when, asked);
}
