import { type Data, dictOf, getIn, listOf, namesOf, same, setIn, textOf } from "../data.ts";
import { renamedOutside } from "../flow/elsewhere.ts";
import { fieldsFilledBy, ownsField } from "../flow/kinds.ts";
import { operandNamesOf } from "../flow/names.ts";
import { type Renaming, renamed } from "../flow/references.ts";
import { moveToFile } from "../flow/steps.ts";
import { DEFAULT_REASON } from "../flow/stock-handoff.ts";
import { isLongOption } from "../flow/texts.ts";
import { allWaysOf, EXIT_KEYS, reachedIn, type Way } from "../flow/ways.ts";
import { grouped } from "../grouped.ts";
import { namer } from "../namer.ts";
import { fieldsOf, isTests, nodesOf, operandsOf, type Project, type Sources } from "../project.ts";
import { openProject, saveProject } from "../project-files.ts";
import { signTablesOf } from "../signs/table.ts";
import { inline } from "../yaml/emit.ts";
import { mapThree, otherThan, SIDES, type Side, type Three } from "./sides.ts";
import { flowMentions, keyOf, optionsOf } from "./things.ts";

/**
 * The three sets of files, with one name for one thing throughout. What both sides added under one name is renamed in
 * mine, and what one side renamed is renamed in the others. Throws `CannotEdit`.
 */
export function alignNames(start: Three<Sources>): Three<Sources> {
  let three = start;
  const opened = () => mapThree(three, openProject);
  for (const find of [
    separateOptions,
    separateGroups,
    separateReasons,
    separateTables,
    separateParts,
    separateTables,
  ]) {
    // A rename changes what refers to it, which may have looked the same on both sides until then.
    for (let renaming = find(opened()); renaming; renaming = find(opened()))
      three = { ...three, mine: renamedIn(three.mine, renaming) };
  }
  three = { ...three, mine: edited(three.mine, (mine) => separateTests({ ...opened(), mine })) };
  for (const find of [fieldsRenamed, nodesRenamed]) {
    for (const side of SIDES) {
      const other = otherThan(side);
      // A renamed formula has its old definition only once the names in it are followed.
      for (let renaming = find(opened(), side); renaming; renaming = find(opened(), side))
        three = { ...three, base: renamedIn(three.base, renaming), [other]: renamedIn(three[other], renaming) };
    }
  }
  return three;
}

function edited(sources: Sources, operation: (project: Project) => Project): Sources {
  const project = openProject(sources);
  const files = Object.entries({ ...sources, ...saveProject(sources, project, operation(project)) });
  return Object.fromEntries(files.filter((file): file is [string, string] => file[1] !== null));
}

/** Follows every reference, in every file. Throws `CannotEdit`. */
export const renamedIn = (sources: Sources, renaming: Renaming): Sources => ({
  ...edited(sources, (project) => renamed(project, renaming)),
  ...renamedOutside(sources, renaming),
});

export const renamer = (names: ReadonlyMap<string, string>) => (name: string) => names.get(name) ?? name;

function freshNames(names: Iterable<string>, taken: Three<Iterable<string>>): Map<string, string> {
  const nameOf = namer(Object.values(taken).flatMap((each) => [...each]));
  return new Map([...names].map((name) => [name, nameOf(name, true)]));
}

function addedByBoth(names: Three<Iterable<string>>): string[] {
  const { base, mine, theirs } = mapThree(names, (each) => new Set(each));
  return [...mine].filter((name) => theirs.has(name) && !base.has(name));
}

/** Two new options with the same label are one button to a customer, so only those with other labels are renamed. */
function separateOptions(projects: Three<Project>): Renaming | undefined {
  const labelOf = (option: Data | undefined) => (isLongOption(option) ? getIn(option, ["label"]) : option);
  const found = [...fieldsOf(projects.base).keys()].flatMap((field) => {
    const options = mapThree(projects, (project) => optionsOf(project, field));
    const values = mapThree(options, (each) => [...each.keys()]);
    const clashing = addedByBoth(values).filter(
      (key) => !same(labelOf(options.mine.get(key)), labelOf(options.theirs.get(key))),
    );
    return clashing.length > 0 ? [[field, freshNames(clashing, values)] as const] : [];
  });
  const byField = new Map(found);
  return found.length > 0 ? { value: (field, value) => byField.get(field)?.get(value) ?? value } : undefined;
}

/** A name that parts share by a key, such as a group, is one thing only if `contentOf` its parts is the same. */
function separateShared(
  parts: Three<ReturnType<typeof nodesOf>>,
  key: string,
  contentOf: (id: string, data: Data) => Data,
) {
  const members = mapThree(parts, (each) =>
    grouped([...each].flatMap(([id, { data }]) => namesOf(data.get(key)).map((name) => [name, contentOf(id, data)]))),
  );
  const names = mapThree(members, (each) => [...each.keys()]);
  const clashing = addedByBoth(names).filter(
    (name) => name !== DEFAULT_REASON && !same(members.mine.get(name), members.theirs.get(name)),
  );
  return clashing.length > 0 ? renamer(freshNames(clashing, names)) : undefined;
}

function separateGroups(projects: Three<Project>): Renaming | undefined {
  const group = separateShared(mapThree(projects, fieldsOf), "group", (id) => id);
  return group && { group };
}

/** Staff read a hand-off's reason by its label. */
function separateReasons(projects: Three<Project>): Renaming | undefined {
  const reason = separateShared(mapThree(projects, nodesOf), "handoff", (_, data) => getIn(data, ["label"]) ?? null);
  return reason && { reason };
}

/** Two new tables of one name are two files, unless they are the same. */
function separateTables(projects: Three<Project>): Renaming | undefined {
  const stems = mapThree(projects, (each) => [...signTablesOf(each).keys()].map((file) => file.replace(/\.csv$/, "")));
  const clashing = addedByBoth(stems).filter(
    (stem) => !same(projects.mine.get(`${stem}.csv`), projects.theirs.get(`${stem}.csv`)),
  );
  const names = [...freshNames(clashing, stems)].map(([old, fresh]) => [`${old}.csv`, `${fresh}.csv`] as const);
  return names.length > 0 ? { table: renamer(new Map(names)) } : undefined;
}

const placeOf = ({ from, kind, when }: Way) => JSON.stringify([from, kind, when && inline(when)]);

const arrivalsIn = (project: Project) => grouped(allWaysOf(project).map((way) => [way.to, way]));

/** By field, the steps that ask or fill it. */
const fillersIn = (project: Project) =>
  grouped([...nodesOf(project)].flatMap(([id, { data }]) => fieldsFilledBy(id, data).map((field) => [field, id])));

/** Two new steps are one only if they are the same and in the same place, and two fields if the same steps ask them. */
function separateParts(projects: Three<Project>): Renaming | undefined {
  const [ids, names] = [mapThree(projects, (each) => [...nodesOf(each).keys()]), mapThree(projects, operandNamesOf)];
  const [sharedNodes, sharedFields] = [new Set(addedByBoth(ids)), addedByBoth(names)];
  if (sharedNodes.size + sharedFields.length === 0) return undefined;
  const arrivals = mapThree(projects, arrivalsIn);
  const nodeOn = (side: Side, id: string) => nodesOf(projects[side]).get(id)?.data;
  const isStock = (id: string) => nodeOn("mine", id)?.get("handoff") === DEFAULT_REASON;
  const placesOf = (side: Side, id: string) => (isStock(id) ? [] : (arrivals[side].get(id) ?? []).map(placeOf).sort());
  const differs = (of: (side: Side) => Data | undefined) => !same(of("mine"), of("theirs"));

  const nodes = new Set(
    [...sharedNodes].filter((id) => differs((side) => [nodeOn(side, id) ?? null, placesOf(side, id)])),
  );
  // Spares a round for each step of a long chain.
  for (const id of nodes)
    for (const { from = "" } of arrivals.mine.get(id) ?? []) if (sharedNodes.has(from)) nodes.add(from);
  const fillers = mapThree(projects, fillersIn);
  const fields = new Set(
    sharedFields.filter(
      (name) =>
        fillers.mine.get(name)?.some((id) => nodes.has(id)) ||
        differs((side) => [operandsOf(projects[side]).get(name)?.data ?? null, fillers[side].get(name) ?? []]),
    ),
  );
  for (const name of [...nodes, ...fields])
    if (ownsField(dictOf(nodeOn("mine", name)))) for (const each of [nodes, fields]) each.add(name);
  if (nodes.size + fields.size === 0) return undefined;

  const taken = mapThree(projects, (each) => [...nodesOf(each).keys(), ...operandsOf(each).keys()]);
  const fresh = renamer(freshNames(new Set([...nodes, ...fields]), taken));
  return { node: (id) => (nodes.has(id) ? fresh(id) : id), field: (name) => (fields.has(name) ? fresh(name) : name) };
}

/** Renames, in mine, each test that both sides added to one file under one name. */
function separateTests(projects: Three<Project>): Project {
  let { mine } = projects;
  for (const file of [...mine.keys()].filter(isTests)) {
    const byName = (project: Project) =>
      new Map(listOf(project.get(file)).map((test) => [textOf(getIn(test, ["name"])) ?? "", test]));
    const tests = mapThree(projects, byName);
    const names = mapThree(tests, (each) => [...each.keys()]);
    const clashing = addedByBoth(names).filter((name) => !same(tests.mine.get(name), tests.theirs.get(name)));
    for (const [name, fresh] of freshNames(clashing, names))
      mine = setIn(mine, [file, listOf(mine.get(file)).indexOf(tests.mine.get(name) ?? null), "name"], fresh);
  }
  return mine;
}

/** The names that `side` no longer has and the other still does, and those that only `side` has. */
function goneAndNew(parts: Three<ReadonlyMap<string, unknown>>, side: Side) {
  const [base, own, other] = [parts.base, parts[side], parts[otherThan(side)]];
  return {
    gone: new Set([...base.keys()].filter((name) => !own.has(name) && other.has(name))),
    fresh: new Set([...own.keys()].filter((name) => !base.has(name) && !other.has(name))),
  };
}

/** A field was renamed if a new one has its definition, and is named in its stead. */
function fieldsRenamed(projects: Three<Project>, side: Side): Renaming | undefined {
  const fields = mapThree(projects, operandsOf);
  const { gone, fresh } = goneAndNew(fields, side);
  if (gone.size === 0 || fresh.size === 0) return undefined;
  const [before, after] = [flowMentions(projects.base), flowMentions(projects[side])];
  const names = new Map<string, string>();
  for (const name of gone) {
    const holders = [...(before.get(keyOf(["field", name]))?.by.keys() ?? [])];
    const newName = [...fresh].find(
      (other) =>
        same(fields.base.get(name)?.data, fields[side].get(other)?.data) &&
        holders.some((holder) => after.get(keyOf(["field", other]))?.by.has(holder)),
    );
    if (newName !== undefined && fresh.delete(newName)) names.set(name, newName);
  }
  return names.size > 0 ? { field: renamer(names) } : undefined;
}

/** A step was renamed if a new one says the same, and stands in its place. */
function nodesRenamed(projects: Three<Project>, side: Side): Renaming | undefined {
  const nodes = mapThree(projects, nodesOf);
  const { gone, fresh } = goneAndNew(nodes, side);
  if (gone.size === 0 || fresh.size === 0) return undefined;
  const ways: readonly string[] = [...EXIT_KEYS, "edges"];
  const contentOf = (data: Data | undefined) => new Map([...dictOf(data)].filter(([key]) => !ways.includes(key)));
  const arrivals = arrivalsIn(projects.base);
  const targets = new Map(allWaysOf(projects[side]).map((way) => [placeOf(way), way.to]));
  const names = new Map<string, string>();
  for (const id of [...reachedIn(projects.base).keys()].filter((each) => gone.has(each))) {
    const newName = (arrivals.get(id) ?? [])
      .map((way) => targets.get(placeOf({ ...way, from: way.from && renamer(names)(way.from) })) ?? "")
      .find(
        (other) =>
          fresh.has(other) && same(contentOf(nodes.base.get(id)?.data), contentOf(nodes[side].get(other)?.data)),
      );
    if (newName !== undefined && fresh.delete(newName)) names.set(id, newName);
  }
  const owned = new Map([...names].filter(([id]) => ownsField(dictOf(nodes.base.get(id)?.data))));
  return names.size > 0 ? { node: renamer(names), field: renamer(owned) } : undefined;
}

/** Moves each node, field and computed value that one side moved to the same file on every side. */
export function alignFiles(start: Three<Project>): Three<Project> {
  let projects = start;
  for (const partsOf of [nodesOf, operandsOf]) {
    for (const name of partsOf(start.mine).keys()) {
      const { base, mine, theirs } = mapThree(start, (project) => partsOf(project).get(name)?.path[0]);
      if (theirs === undefined || mine === theirs) continue;
      const file = String(theirs === base ? mine : theirs);
      projects = mapThree(projects, (project) => {
        const part = partsOf(project).get(name);
        return part ? moveToFile(project, part.path, file) : project;
      });
    }
  }
  return projects;
}
