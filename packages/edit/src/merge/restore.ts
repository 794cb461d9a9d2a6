import { dictOf, getIn, same, setIn } from "../data.ts";
import { ownsField, stepKindOf } from "../flow/kinds.ts";
import { append } from "../flow/steps.ts";
import { allWaysOf, EXIT_KEYS, reachedIn, setTarget, type Way } from "../flow/ways.ts";
import { MAIN, nodesOf, type Project } from "../project.ts";
import { namedTablesOf } from "../signs/table.ts";
import { definitionOf, flowMentions, keyOf, type Thing, withDefinition } from "./things.ts";

/**
 * Adds all that the flow names and does not define, from the first of `sources` that has it, except the `ignored` keys.
 */
export function withMissing(start: Project, sources: readonly Project[], ignored?: ReadonlySet<string>): Project {
  let project = start;
  for (const { thing } of flowMentions(start).values()) {
    if (definitionOf(project, thing) || ignored?.has(keyOf(thing))) continue;
    const [kind, name] = thing;
    const isOwned = kind === "field" && sources.some((each) => ownsField(dictOf(nodesOf(each).get(name)?.data)));
    const wanted: Thing = isOwned ? ["node", name] : thing;
    const source = sources.find((each) => definitionOf(each, wanted));
    if (source && !definitionOf(project, wanted)) project = withDefinition(project, wanted, source);
  }
  for (const file of namedTablesOf(project).keys()) {
    const table = project.has(file) ? undefined : sources.find((each) => each.has(file))?.get(file);
    if (table) project = new Map(project).set(file, table);
  }
  return project === start ? project : withMissing(project, sources, ignored);
}

/** Makes a step reachable as it is in `source`. The steps before it come back too, if they must. */
export function reconnected(start: Project, source: Project, id: string): Project {
  const [before, ways] = [reachedIn(source), allWaysOf(source).filter(({ laps }) => !laps)];
  const reached = reachedIn(start);
  const isReached = ({ from }: Way) => from === undefined || (reached.has(from) && nodesOf(start).has(from));
  let project = start;
  for (let step: string | undefined = id; step !== undefined; ) {
    if (!nodesOf(project).has(step)) project = withDefinition(project, ["node", step], source);
    const arriving = ways.filter(({ to }) => to === step);
    const earlier: string | undefined = arriving.some(isReached) ? undefined : before.get(step);
    if (earlier !== undefined && !nodesOf(project).has(earlier))
      project = withDefinition(project, ["node", earlier], source);
    for (const way of arriving.filter((each) => isReached(each) || each.from === earlier))
      project = withWay(project, source, way);
    step = earlier;
  }
  return project;
}

function withWay(project: Project, source: Project, { from, kind, when, path, to = "" }: Way): Project {
  const own = allWaysOf(project).find(
    (way) => way.from === from && way.kind === kind && same(way.when, when) && way.to !== undefined && !way.laps,
  );
  if (own) return setTarget(project, own, to);
  if (from !== undefined) return withWaysOf(project, source, from);
  return kind === "start" ? setIn(project, path, to) : append(project, [MAIN, "guards"], getIn(source, path) ?? null);
}

export function withWaysOf(project: Project, source: Project, id: string): Project {
  const [own, wanted] = [nodesOf(project).get(id), nodesOf(source).get(id)];
  if (!own || !wanted || stepKindOf(own.data) !== stepKindOf(wanted.data))
    return withDefinition(project, ["node", id], source);
  const keys = [...EXIT_KEYS, "edges", "example_message", "result"];
  return setIn(
    project,
    own.path,
    keys.reduce((data, key) => setIn(data, [key], wanted.data.get(key)), own.data),
  );
}
