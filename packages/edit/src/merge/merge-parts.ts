import {
  type Data,
  type Dict,
  dictOf,
  flagOf,
  getIn,
  isDict,
  isList,
  listOf,
  namesOf,
  type Path,
  same,
  textOf,
} from "../data.ts";
import { withEdges } from "../flow/edges.ts";
import { answeredAt, stepKindOf } from "../flow/kinds.ts";
import { withLabels } from "../flow/steps.ts";
import { isLongOption, shownIn } from "../flow/texts.ts";
import { EXIT_KEYS, onwardOf, reachedFrom, setTarget, type Way, waysOf } from "../flow/ways.ts";
import { EXAMPLES_FILE, isSigns, isTests, languagesOf, nodesOf, type Project } from "../project.ts";
import { type Merger, mergersFor, mergeWith } from "./merge-data.ts";
import { signsMerger } from "./merge-signs.ts";
import { type MaybeData, mapThree, otherThan, type Resolver, SIDES, type Side, type Three } from "./sides.ts";
import { editsCross, keyedItems, partOf, routeOf } from "./unnamed-items.ts";

export interface MergedParts {
  readonly project: Project;
  /** New steps that lay on a way which was not chosen. */
  readonly declined: ReadonlySet<string>;
}

/**
 * Merges part by part, and within a part key by key, except where two edits would add up to something that neither
 * editor wrote. The same name must stand for the same thing in all three.
 */
export function mergeParts(projects: Three<Project>, askAbout: Resolver): MergedParts {
  const declined = new Set<string>();
  const links: [Way, to: string][] = [];
  const ask: Resolver = (clash) => {
    const choice = askAbout(clash);
    if (choice === "both") return choice;
    const loser = otherThan(choice);
    for (const id of reachedFrom(projects[loser], leavesOf(clash[loser])).keys())
      if (!nodesOf(projects.base).has(id) && nodesOf(projects[loser]).has(id)) declined.add(id);
    return choice;
  };
  const [language] = languagesOf(projects.mine);
  const { whole, unlessEmptied, byKey, byItem, any } = mergersFor(language, ask);
  const keys = (mergers: Readonly<Record<string, Merger>>) =>
    byKey((key) => (Object.hasOwn(mergers, key) && mergers[key]) || any);
  /** Asks whether to keep one side's value, or what `both` makes of the two. */
  const asking =
    (both: Merger, cause?: "added"): Merger =>
    (held, path) => {
      const choice = ask({ cause, path, mine: held.mine, theirs: held.theirs, both: true });
      return choice === "both" ? both(held, path) : held[choice];
    };
  /** For a key whose absence means an empty map. */
  const section =
    (merger: Merger): Merger =>
    (held, path) => {
      const merged = dictOf(merger(mapThree(held, dictOf), path));
      return merged.size > 0 ? merged : undefined;
    };
  const itemsOf = (dicts: Three<Dict>, merger: Merger, path: Path) => [
    ...dictOf(byKey(() => merger)(dicts, path)).values(),
  ];
  const orNone = (items: Data[]) => (items.length > 0 ? items : undefined);
  /** For a key where one value may stand for a list. */
  const list: Merger = (held, path) => any(Object.values(held).some(isList) ? mapThree(held, listOf) : held, path);

  const target: Merger = (held, path) => {
    const ids = mapThree(held, textOf);
    const first = (["theirs", "mine"] as const).find((side) => waysOnward(projects, ids, side).length > 0);
    if (!first) return whole(held, path);
    return asking(() => {
      for (const way of waysOnward(projects, ids, first)) links.push([way, ids[otherThan(first)] as string]);
      return held[first];
    })(held, path);
  };

  const exit: Merger = (held, path) => {
    const isFlag = path.at(-1) === "unsure" && Object.values(held).some((data) => flagOf(data) !== undefined);
    if (!held.mine || !held.theirs || isFlag) return whole(held, path);
    const long = mapThree(held, (data) => (typeof data === "string" ? new Map([["to", data]]) : data));
    const differs = (key: string) => !same(getIn(long.mine, [key]), getIn(long.theirs, [key]));
    const leadsBack = Object.values(long).flatMap((data) => (data ? dictOf(data).has("at_most") : []));
    const isRerouted = (side: Side) => !same(routeOf(long[side]), routeOf(long.base));
    const bothRerouted = isRerouted("mine") && isRerouted("theirs");
    if (bothRerouted && (new Set(leadsBack).size > 1 || (!held.base && (differs("outcome") || leadsBack[0]))))
      return whole(held, path);
    const inParts: Merger = (_, at) => {
      const mergers = { to: target, when: whole, outcome: whole, example_message: list };
      // biome-ignore lint/suspicious/noThenProperty: it is a key of the flow format
      const merged = dictOf(keys({ ...mergers, then: target })(long, at));
      return merged.size === 1 && merged.has("to") ? merged.get("to") : merged;
    };
    const isCrossed = differs("when") && !same(routeOf(long.mine), routeOf(long.theirs));
    return (isCrossed ? asking(inParts) : inParts)(held, path);
  };

  const edges: Merger = (held, path) => {
    const dicts = keyedItems(held, ["when"], ["to"]);
    const isLast = (edge: MaybeData) => Number(!dictOf(edge).has("when"));
    const inParts = () => orNone(itemsOf(dicts, exit, path).toSorted((a, b) => isLast(a) - isLast(b)));
    return editsCross(dicts, projects.mine) ? asking(inParts)(held, path) : inParts();
  };

  const products: Merger = (held, path) => {
    if (Object.values(held).some(isDict))
      return Object.values(held).every(isDict) ? keys({ where: whole })(held, path) : whole(held, path);
    const { base, mine, theirs } = mapThree(held, namesOf);
    if (base.every((id) => mine.includes(id)) || base.every((id) => theirs.includes(id)))
      return any({ base, mine, theirs }, path);
    return asking(() => [...new Set([...theirs, ...mine])])(held, path);
  };

  const step: Merger = (held, path) => {
    const subjects = Object.values(held).map(
      (data) => data && `${stepKindOf(dictOf(data))} ${answeredAt(dictOf(data))}`,
    );
    if (new Set(subjects).size > 1) return whole(held, path);
    const id = String(path.at(-1));
    const listed = Object.values(held).some((data) => dictOf(data).has("edges"))
      ? mapThree(projects, (project) => nodesOf(withEdges(project, id)).get(id)?.data)
      : held;
    const exits = Object.fromEntries(EXIT_KEYS.map((key) => [key, exit]));
    return keys({ ...exits, edges, recommend: products, quantity: whole, example_message: list })(listed, path);
  };

  const option: Merger = (held, path) => {
    if (!held.base || !Object.values(held).some(isLongOption)) return (held.base ? any : whole)(held, path);
    return any(
      mapThree(held, (data) => (data === undefined || isLongOption(data) ? data : new Map([["label", data]]))),
      path,
    );
  };
  const options: Merger = (held, path) =>
    Object.values(held).some(isDict)
      ? unlessEmptied(byKey(() => option))(mapThree(held, withLabels), path)
      : any(held, path);
  const field: Merger = (held, path) => {
    const types = new Set(Object.values(held).map((data) => getIn(data, ["type"])));
    return (types.size > 1 ? whole : keys({ values: options }))(held, path);
  };

  // One side's numbers in the other's unit, or by the other's field, would be a dose that neither wrote.
  const computed: Merger = (held, path) => {
    const scaleOf = (data: MaybeData) => [partOf(data, ["by"]), shownIn(getIn(data, ["unit"]), language)];
    const numbersOf = (data: MaybeData) => partOf(data, ["is", "table", "round"]);
    const changes = (side: Side, part: (data: MaybeData) => Data) => !same(part(held[side]), part(held.base));
    const isCrossed = SIDES.some((side) => changes(side, scaleOf) && changes(otherThan(side), numbersOf));
    return (isCrossed ? whole : any)(held, path);
  };

  const guards: Merger = (held, path) => orNone(itemsOf(keyedItems(held, ["when"], ["to"]), exit, path));

  /** A list for now, which `rules` flattens. */
  const twoRules: Merger = ({ mine, theirs }) => [theirs ?? null, mine ?? null];
  const rules: Merger = (held, path) => {
    const rule: Merger = (own, at) => {
      if (!own.base) return asking(twoRules, "added")(own, at);
      // Merged item by item, two lists could allow a pair that both sides forbid.
      const apart = Object.values(own).map((data) => getIn(data, ["never_together"]));
      if (own.mine && own.theirs && !apart.every((ids) => same(ids, apart[0]))) return asking(twoRules)(own, at);
      const verdicts = new Set(Object.values(own).map((data) => dictOf(data).has("only_if")));
      return (verdicts.size > 1 ? whole : keys({ where: whole, only_if: whole, products: list }))(own, at);
    };
    const keyed = keyedItems(held, ["products", "where", "never_together"], ["only_if", "safe"]);
    return orNone(itemsOf(keyed, rule, path).flat());
  };

  const turns: Merger = (held, path) => {
    const script = (data: MaybeData) =>
      listOf(data).map((turn) => partOf(turn, ["say", "answers", "action", "resolve"]));
    const isSameScript = Object.values(held).every((data) => same(script(data), script(held.base)));
    return (isSameScript ? byItem(keys({ expect: byKey(() => whole) })) : whole)(held, path);
  };
  const tests = byItem((held, path) => (held.base ? keys({ turns }) : whole)(held, path));

  const flowFile = keys({
    start: target,
    nodes: section(byKey(() => step)),
    fields: section(byKey(() => field)),
    computed: section(byKey(() => computed)),
    guards,
    safety: rules,
    include: (held, path) => orNone([...listOf(any(mapThree(held, listOf), path))]),
  });
  const files = byKey((file) => {
    if (isSigns(file)) return signsMerger(ask);
    return isTests(file) ? tests : section(file === EXAMPLES_FILE ? any : flowFile);
  });
  const merged = dictOf(mergeWith(files, projects));
  return { declined, project: links.reduce((project, [way, to]) => setTarget(project, way, to), merged) };
}

const leavesOf = (data: MaybeData): string[] =>
  isDict(data) || isList(data) ? [...data.values()].flatMap(leavesOf) : namesOf(data);

/**
 * Where both changed one way, and `side` put new steps on it: the ways by which those lead on to where it led before.
 * To keep both edits, they lead to the other side's target instead.
 */
function waysOnward(projects: Three<Project>, targets: Three<string | undefined>, side: Side): Way[] {
  const project = projects[side];
  const isNew = (id?: string): id is string =>
    id !== undefined && nodesOf(project).has(id) && !nodesOf(projects.base).has(id);
  if (targets[otherThan(side)] === undefined) return [];
  const steps = new Set([targets[side]].filter(isNew));
  if (targets.base === undefined) {
    for (const id of steps) {
      const way = nodesOf(project).get(id)?.data.has("result") ? undefined : onwardOf(waysOf(project, id));
      if (way && way.to === undefined) return [way];
      if (isNew(way?.to) && !way.laps) steps.add(way.to);
    }
    return [];
  }
  const ways: Way[] = [];
  for (const id of steps) {
    for (const way of waysOf(project, id).filter(({ laps }) => !laps)) {
      if (way.to === targets.base) ways.push(way);
      else if (isNew(way.to)) steps.add(way.to);
    }
  }
  return ways;
}
