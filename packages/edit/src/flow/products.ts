import { type Data, dictOf, getIn, isDict, namesOf, type Path, setIn } from "../data.ts";
import { nodesOf, type Project, rulesOf } from "../project.ts";
import { renamed } from "./references.ts";
import { consequencesOf, removeNode } from "./remove.ts";
import { ensureHandoff } from "./steps.ts";
import { allWaysOf, setTarget } from "./ways.ts";

/** Each list of products by id. `holder` is the step or rule, and `least` how many it needs to mean anything. */
interface Naming {
  readonly holder: Path;
  readonly path: Path;
  readonly least: number;
  readonly step?: string;
}

function namingsOf(project: Project): Naming[] {
  const steps = [...nodesOf(project)].map(([step, { path: holder, data }]) => {
    const path = [...holder, "recommend", ...(isDict(data.get("recommend")) ? ["products"] : [])];
    return { holder, path, least: 1, step };
  });
  const rules = rulesOf(project).flatMap(({ path: holder, data }) => [
    { holder, path: [...holder, "products"], least: data.has("where") ? 0 : 1 },
    { holder, path: [...holder, "never_together"], least: 2 },
  ]);
  return [...steps, ...rules].filter(({ path }) => getIn(project, path) !== undefined);
}

/** The products that steps and safety rules name by id, each with the steps that recommend it. */
export function namedProductsOf(project: Project): Map<string, string[]> {
  const named = new Map<string, string[]>();
  for (const { path, step } of namingsOf(project))
    for (const id of namesOf(getIn(project, path))) named.set(id, [...(named.get(id) ?? []), ...(step ? [step] : [])]);
  return named;
}

/** Puts one product in the place of another, in steps, safety rules and tests. */
export function replaceProduct(project: Project, from: string, to: string): Project {
  const swapped = renamed(project, { product: (id) => (id === from ? to : id) });
  return withLists(swapped, (ids) => [...new Set(ids)]);
}

/** Takes products out of steps and safety rules. Those who would have been shown only these go to a person. */
export const dropProducts = (project: Project, gone: readonly string[]) =>
  withLists(project, (ids) => ids.filter((id) => !gone.includes(id)));

function withLists(start: Project, change: (ids: readonly string[]) => string[]): Project {
  let project = start;
  const emptied: string[] = [];
  // From the last, so that removing a rule moves none that is still to come.
  for (const { holder, path, least, step } of namingsOf(start).toReversed()) {
    const before = namesOf(getIn(start, path));
    const ids = change(before);
    if (ids.length === before.length) continue;
    if (ids.length >= least) project = setIn(project, path, ids.length > 0 ? ids : undefined);
    else if (step) emptied.push(step);
    else project = setIn(project, holder, undefined);
  }
  return withoutSteps(project, emptied);
}

/** Whatever led to these steps leads to a person. What only followed them, such as "Did it work?", goes too. */
export function withoutSteps(start: Project, steps: readonly string[]): Project {
  const [first] = steps;
  if (first === undefined) return start;
  const { project, id: person } = ensureHandoff(start, nodesOf(start).get(first)?.path ?? []);
  const arriving = allWaysOf(project).filter(({ to }) => to !== undefined && steps.includes(to));
  const diverted = arriving.reduce((next, way) => setTarget(next, way, person), project);
  const cutOff = consequencesOf(start, diverted).flatMap(({ fate, name }) => (fate === "cut_off" ? name : []));
  return [...new Set([...steps, ...cutOff])].reduce(removeNode, diverted);
}

/**
 * Has each conditional rule with a `where` also name the products that it covers, so that its protection passes to a
 * product that is put in the place of one. `covered` has a list for each rule with an `only_if`, in order.
 */
export function withCoveredNamed(project: Project, covered: readonly (readonly string[])[]): Project {
  const conditional = rulesOf(project).filter(({ data }) => data.has("only_if"));
  return conditional.reduce((next, { path, data }, at) => {
    const ids = covered[at] ?? [];
    return data.has("where") && ids.length > 0 ? setIn(next, [...path, "products"], [...ids]) : next;
  }, project);
}

/**
 * An example's tags and categories mean nothing in another shop. A rule that names one of `samples` keeps only its
 * names, and no product is called safe because of a description that was written for others.
 */
export function withoutSampleDescriptions(project: Project, samples: readonly string[]): Project {
  const namesSample = (rule: Data) => namesOf(dictOf(rule).get("products")).some((id) => samples.includes(id));
  return rulesOf(project)
    .filter(({ data }) => data.has("where"))
    .reduceRight((next, { path, data }) => {
      if (data.has("safe")) return setIn(next, path, undefined);
      return namesSample(data) ? setIn(next, [...path, "where"], undefined) : next;
    }, project);
}
