import { type Data, dataOf, dictOf, getIn, isDict, listOf, namesOf, type Path, same, setIn, textOf } from "../data.ts";
import { nodesOf, type Project } from "../project.ts";
import { answeredAt } from "./kinds.ts";
import { FlowLabels, valuesOf } from "./names.ts";
import { ensureHandoff } from "./steps.ts";
import { connect, exampleFor, setTarget, type Way } from "./ways.ts";

const USUAL_LAPS = 2;

/** Sets a key of an exit, which may so far be only the name of a node. */
export function setOnExit(project: Project, path: Path, key: string, value: Data | undefined): Project {
  const exit = getIn(project, path);
  const next = setIn(isDict(exit) ? exit : dictOf(dataOf({ to: exit })), [key], value);
  return setIn(project, path, next.size === 1 && path.at(-2) !== "edges" ? next.get("to") : next);
}

/** Makes a way back to an earlier node. Once its laps are used up it leads where it did before, or else hands off. */
export function connectBack(project: Project, way: Way, to: string): Project {
  const then = way.to === undefined ? ensureHandoff(project, way.path) : { project, id: way.to };
  const back = setOnExit(setTarget(then.project, way, to), way.path, "at_most", String(USUAL_LAPS));
  return setOnExit(back, way.path, "then", then.id);
}

/** Turns a way back into a plain way to its `then`. */
export function withoutWayBack(project: Project, way: Way): Project {
  const then = textOf(getIn(project, [...way.path, "then"]));
  const plain = ["at_most", "then"].reduce((next, key) => setOnExit(next, way.path, key, undefined), project);
  return connect(plain, { ...way, laps: undefined }, then);
}

/** The node's `next` as the last of its edges, so that others can stand before it. */
export function withEdges(project: Project, id: string): Project {
  const { path = [], data } = nodesOf(project).get(id) ?? {};
  const next = data?.get("next");
  if (!data || !next) return project;
  const example = data.get("example_message") ?? exampleFor(project, id, undefined);
  const edge = new Map([
    ["otherwise", "true"],
    ...dictOf(isDict(next) ? next : dataOf({ to: next })),
    ...dictOf(dataOf({ example_message: example })),
  ]);
  const keys = [...data]
    .filter(([key]) => key !== "example_message")
    .map(([key, value]): [string, Data] => (key === "next" ? ["edges", [edge]] : [key, value]));
  return setIn(project, path, new Map(keys));
}

/** Adds an edge before the `otherwise`, with the same target and outcome. With no `otherwise`, it hands off. */
export function addEdge(start: Project, id: string, when: Data): Project {
  const listed = withEdges(start, id);
  const path = [...(nodesOf(listed).get(id)?.path ?? []), "edges"];
  const edges = listOf(getIn(listed, path));
  const last = dictOf(edges.at(-1));
  const usual = last.has("when") ? undefined : textOf(last.get("then") ?? last.get("to"));
  const { project, id: to } = usual ? { project: listed, id: usual } : ensureHandoff(listed, path);
  const outcome = usual ? last.get("outcome") : undefined;
  const edge = dataOf({ when, to, outcome, example_message: exampleFor(project, id, when) });
  return setIn(project, path, edges.toSpliced(usual ? -1 : edges.length, 0, edge));
}

/** The values of a step's field that no edge names. */
export function unsplitAnswers(project: Project, id: string): string[] {
  const data = nodesOf(project).get(id)?.data;
  const field = answeredAt(data) ?? "";
  const named = new Set(listOf(data?.get("edges")).flatMap((edge) => namesOf(getIn(edge, ["when", field]))));
  return valuesOf(project, field).filter((value) => !named.has(value));
}

export function splitByAnswer(project: Project, id: string): Project {
  const field = answeredAt(nodesOf(project).get(id)?.data) ?? "";
  const split = unsplitAnswers(project, id).reduce(
    (next, value) => addEdge(next, id, new Map([[field, value]])),
    project,
  );
  const path = [...(nodesOf(split).get(id)?.path ?? []), "edges"];
  const last = [...path, listOf(getIn(split, path)).length - 1];
  if (getIn(split, [...last, "when"]) || nodesOf(split).get(id)?.data.get("unsure") !== "false") return split;
  return setIn(split, last, undefined);
}

/** Sets the condition of an edge or a guard, and renews an example that was generated from the old one. */
export function setCondition(project: Project, { path, from, when: old }: Way, when: Data): Project {
  const generated = (condition: Data | undefined) =>
    from === undefined ? new FlowLabels(project).example(condition) : exampleFor(project, from, condition);
  const next = setIn(project, [...path, "when"], when);
  const isGenerated = same(namesOf(getIn(project, [...path, "example_message"])), [generated(old) ?? ""]);
  return isGenerated ? setIn(next, [...path, "example_message"], generated(when)) : next;
}
