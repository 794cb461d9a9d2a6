import { same } from "../data.ts";
import { answeredAt } from "../flow/kinds.ts";
import { typeOf } from "../flow/names.ts";
import { consequencesOf, removeField, removeNode, removeValue } from "../flow/remove.ts";
import { reachedIn, waysOf } from "../flow/ways.ts";
import { fieldsOf, nodesOf, type Project } from "../project.ts";
import { tryEdit } from "../refusal.ts";
import { tableFileOf } from "../signs/table.ts";
import { mergeParts } from "./merge-parts.ts";
import { reconnected, withMissing } from "./restore.ts";
import { otherThan, type Resolver, SIDES, type Side, sidesFor, type Three } from "./sides.ts";
import { definitionOf, keyOf, mentionsOf, type Thing, thingsOf, withDefinition } from "./things.ts";

/**
 * Asks about each step, field and option that one side removed and the other changed or began to use. It is then either
 * put back on the first side, with all that led to it, or removed from the other as the editor would.
 */
export function settleRemovals(start: Three<Project>, ask: Resolver): Three<Project> {
  let projects = start;
  let lastRemover: Side | undefined;
  const asked = new Set<string>();
  const disputed = new Set(contestedIn(start, asked).map(({ thing }) => keyOf(thing)));
  for (let [found] = contestedIn(projects, asked); found; [found] = contestedIn(projects, asked)) {
    const { thing, remover } = found;
    const [keeper, { base }] = [otherThan(remover), projects];
    const [plain, without] = [removed(base, thing), removed(projects[keeper], thing)];
    const { path = [], data } = definitionOf(projects[keeper], thing) ?? {};
    asked.add(keyOf(thing));

    // A field that became another type has lost its answers, though it is still there.
    const retyped = definitionOf(projects[remover], thing)?.data;
    const only = !retyped && plain && !without ? keeper : undefined;
    // Passing over one removed step can lead to the next that went with it. That is the same decision.
    const follows = !disputed.has(keyOf(thing)) && !only && remover === lastRemover;
    const choice = follows
      ? remover
      : ask({ cause: retyped ? undefined : "removed", path, ...sidesFor(keeper, data, retyped), only });
    lastRemover = choice === remover ? remover : undefined;
    if (choice === keeper) {
      const own = retyped
        ? withDefinition(projects[remover], thing, base)
        : putBack(projects[remover], base, thing, plain);
      projects = { ...projects, [remover]: own };
    } else if (retyped) {
      projects = { ...projects, [keeper]: withDefinition(projects[keeper], thing, base) };
    } else {
      const bare = (project: Project) => withDefinition(project, thing, undefined);
      projects = { ...projects, base: plain ?? bare(base), [keeper]: without ?? bare(projects[keeper]) };
    }
  }
  return projects;
}

/** Steps come first, since what is decided of one decides its field too. */
function contestedIn(projects: Three<Project>, asked: ReadonlySet<string>): { thing: Thing; remover: Side }[] {
  const { base } = projects;
  const things = thingsOf(base).filter((thing) => !asked.has(keyOf(thing)));
  const found = SIDES.flatMap((remover) => {
    const [own, other] = [projects[remover], projects[otherThan(remover)]];
    const isGone = (thing: Thing) => {
      const [kind, name] = thing;
      const isRetyped =
        fieldsOf(own).has(name) &&
        typeOf(own, name) !== typeOf(other, name) &&
        typeOf(own, name) !== typeOf(base, name);
      if (kind === "option") return fieldsOf(own).get(name)?.data.has("values") && !definitionOf(own, thing);
      return !definitionOf(own, thing) || (kind === "field" && isRetyped);
    };
    const gone = things.filter((thing) => isGone(thing) && definitionOf(other, thing));
    if (gone.length === 0) return [];
    const [before, after] = [mentionsOf(base), mentionsOf(other)];
    const isBuiltOn = (thing: Thing): boolean => {
      const [old, uses] = [before.get(keyOf(thing))?.by, after.get(keyOf(thing))?.by ?? []];
      if ([...uses].some(([holder, count]) => count > (old?.get(holder) ?? 0))) return true;
      if (!same(definitionOf(base, thing)?.data, definitionOf(other, thing)?.data)) return true;
      // A question's options are edited in its step, and so is a table.
      const node = thing[0] === "node" ? nodesOf(base).get(thing[1])?.data : undefined;
      const [field, table = ""] = [answeredAt(node), node && tableFileOf(node)];
      if (!own.has(table) && !same(base.get(table), other.get(table))) return true;
      const isFieldGone = field !== undefined && !fieldsOf(own).has(field);
      return isFieldGone && !same(fieldsOf(base).get(field)?.data, fieldsOf(other).get(field)?.data);
    };
    return gone.filter(isBuiltOn).map((thing) => ({ thing, remover }));
  });
  return found.toSorted((a, b) => Number(b.thing[0] === "node") - Number(a.thing[0] === "node"));
}

/** Undefined when the flow cannot do without the thing. */
const removed = (project: Project, [kind, name, value = ""]: Thing) =>
  tryEdit(() => {
    if (kind === "node") return removeNode(project, name);
    return kind === "field" ? removeField(project, name) : removeValue(project, name, value);
  });

/** Undoes one removal among later edits. `plain` is the base with that removal alone. */
function putBack(start: Project, base: Project, thing: Thing, plain: Project | undefined): Project {
  const [kind, name] = thing;
  let project = plain
    ? mergeParts({ base: plain, mine: start, theirs: base }, ({ both }) => (both ? "both" : "mine")).project
    : start;
  if (!definitionOf(project, thing)) project = withDefinition(project, thing, base);
  if (kind === "node" && !reachedIn(project).has(name)) project = reconnected(project, base, name);
  project = withMissing(project, [base]);

  // Other removed steps came back with it. Those that can be passed over go again.
  for (const id of nodesOf(project).keys()) {
    if ((kind === "node" && id === name) || nodesOf(start).has(id)) continue;
    const leadsOn = waysOf(project, id).some(({ to, laps }) => to !== undefined && !laps);
    const next = leadsOn ? removed(project, ["node", id]) : undefined;
    if (next && definitionOf(next, thing) && consequencesOf(project, next).every(({ fate }) => fate !== "cut_off"))
      project = next;
  }
  return project;
}
