import {
  type Condition,
  type Field,
  type Flow,
  type FlowNode,
  isSayable,
  type Path,
  pathsOf,
  productsAt,
  REMINDER_ADDRESS,
  samplesOf,
} from "#engine";
import type { Facts, Value } from "#protocol";
import { figureInputsOf, valuesByEdge } from "../generated/figure-inputs.ts";
import { fieldsIn, isTrue, valueIn } from "./oracle/conditions.ts";
import type { Spec } from "./oracle/spec.ts";

const MOST_PATHS = 200;
const MOST_RESTS = 4;
const MOST_SAMPLES = 6;
/** How many sets of values are tried to flip one condition. */
const MOST_TRIALS = 200;

export interface PathToEnding {
  /** In the order in which they are asked. */
  readonly facts: Facts;
  readonly products: readonly string[];
  /** How many waits the customer goes on from. */
  readonly waits: number;
}

/** What a customer of this flow could say, worked out once. */
export type CustomerInputs = ReturnType<typeof customerInputsOf>;

export function customerInputsOf(spec: Spec) {
  const { flow } = spec;
  const paths: Path[] = [];
  for (const path of pathsOf(flow, 0).paths) if (paths.push(path) >= MOST_PATHS) break;
  const setOff = (urgent: boolean) =>
    flow.guards
      .filter(({ when }) => spec.urgentGuards.some((guard) => guard.when === when) === urgent)
      .flatMap(({ when }) => factsThatFlip(flow, when, {}).slice(0, 1));
  const texts = [...flow.fields.values()].filter(
    (field) => field.type === "text" && isSayable(flow, field) && field.name !== REMINDER_ADDRESS.name,
  );
  const boxes = [false, true].map((has) => texts.find((field) => Boolean("format" in field && field.format) === has));
  const all = [...spec.version.knowledge.faqs.values()];
  const faqs = [
    all.find((faq) => spec.givesDirections(faq)),
    all.find((faq) => !spec.givesDirections(faq) && spec.columnsOf(faq).includes("warnings")),
  ];
  return {
    /** Those come first whose products fall under the most safety rules. */
    endings: endingsOf(spec, paths),
    /** Ways to the steps that wait or ask later. */
    rests: restsOf(flow, paths),
    /** Facts that set off each urgent guard, and each other guard. */
    emergencies: setOff(true),
    guarded: setOff(false),
    /** Text fields: a plain one first, then one with a format. */
    boxes: boxes.flatMap((field) => field?.name ?? []),
    /** The first FAQ that gives a product's directions, and the first that gives its warnings. */
    faqs: faqs.flatMap((faq) => faq?.id ?? []),
  };
}

const samples = new WeakMap<Flow, Map<string, readonly Value[]>>();

/** Values that a customer can give a field, and that the flow can tell apart. */
export function sampleValuesOf(flow: Flow, name: string): readonly Value[] {
  const known = samples.get(flow) ?? new Map<string, readonly Value[]>();
  const values = known.get(name) ?? sampleValues(flow, flow.fields.get(name));
  samples.set(flow, known.set(name, values));
  return values;
}

function sampleValues(flow: Flow, field: Field | undefined): readonly Value[] {
  if (!field || !isSayable(flow, field) || (field.type === "text" && field.append)) return [];
  const some = samplesOf(flow, field).slice(0, MOST_SAMPLES);
  return field.type === "list" ? [...some.map((item) => [String(item)]), []] : some;
}

/** Sets of facts that, added to `known`, make a true condition false or a false one true. Smallest first. */
export function factsThatFlip(flow: Flow, condition: Condition, known: Facts): Facts[] {
  const was = isTrue(condition, known);
  const turns = (facts: Facts) => isTrue(condition, { ...known, ...facts }) !== was;
  const close = aroundLimits(flow, condition, known).map(({ beyond }) => beyond);
  const choices = fieldsIn(condition).map((field) => sampleValuesOf(flow, field).map((value) => ({ [field]: value })));
  const single = choices.flatMap((each) => each.filter(turns).slice(0, 1));
  if (close.length + single.length > 0) return [...close, ...single];
  let sets: Facts[] = [{}];
  for (const each of choices)
    sets = [...sets, ...sets.flatMap((set) => each.map((one) => ({ ...set, ...one })))].slice(0, MOST_TRIALS);
  const found = sets.find(turns) ?? solved(flow, condition, known).find(turns);
  return found ? [found] : [];
}

const forks = new WeakMap<Condition, readonly { when?: Condition }[]>();

/** Numbers for which a condition on computed values holds, and others for which it does not. */
function solved(flow: Flow, when: Condition, known: Facts): Facts[] {
  const edges = forks.get(when) ?? [{ when }, {}];
  forks.set(when, edges);
  const free = figureInputsOf(flow, edges).filter((field) => sampleValuesOf(flow, field).length > 0);
  return free.length > 0 ? valuesByEdge(flow, edges, known, free).filter((facts) => facts !== undefined) : [];
}

/** For each number that a condition's formulas use, values on either side of where the condition turns. */
export function aroundLimits(flow: Flow, when: Condition, known: Facts): { within: Facts; beyond: Facts }[] {
  return figureInputsOf(flow, [{ when }]).flatMap((name) => {
    const [field, held] = [flow.fields.get(name), valueIn(known, name)];
    if (field?.type !== "number" || typeof held !== "number" || !isSayable(flow, field)) return [];
    const turns = (value: number) => isTrue(when, { ...known, [name]: value }) !== isTrue(when, known);
    return [field.min, field.max].flatMap((bound) => {
      if (bound === undefined || !turns(bound)) return [];
      let [within, beyond] = [held, bound];
      for (;;) {
        const half = within / 2 + beyond / 2;
        const middle = field.integer ? Math.round(half) : Number(half.toFixed(2));
        if ((middle - within) * (beyond - middle) <= 0)
          return { within: { [name]: within }, beyond: { [name]: beyond } };
        if (turns(middle)) beyond = middle;
        else within = middle;
      }
    });
  });
}

const waitsIn = (nodes: readonly FlowNode[]) => new Set(nodes.filter(({ kind }) => kind === "wait")).size;

/** One of each sort, those with products first: a wait or an ending, after products or none, and after other waits. */
function restsOf(flow: Flow, paths: readonly Path[]): PathToEnding[] {
  const bySort = new Map<string, PathToEnding>();
  for (const { guard, nodes: ids, facts, laps } of paths) {
    const nodes = guard === null ? ids.flatMap((id) => flow.nodes.get(id) ?? []) : [];
    for (const [at, node] of nodes.entries()) {
      // Only the first lap is reached by one set of answers.
      if (laps && nodes.indexOf(node) < at) break;
      if (node.kind !== "wait" && node.feedbackAfter === undefined) continue;
      const [products, waits] = [nodes.slice(0, at + 1).flatMap(productsAt), waitsIn(nodes.slice(0, at))];
      const sort = String([node.kind === "wait", products.length > 0, waits > 0]);
      if (!bySort.has(sort)) bySort.set(sort, { facts: laps?.[0] ?? facts, products, waits });
    }
  }
  return [...bySort.values()]
    .sort((a, b) => Math.sign(b.products.length) - Math.sign(a.products.length))
    .slice(0, MOST_RESTS);
}

function endingsOf(spec: Spec, paths: readonly Path[]): PathToEnding[] {
  const { flow } = spec;
  const byProducts = new Map<string, PathToEnding>();
  for (const { guard, nodes: ids, facts, laps } of paths) {
    const nodes = ids.flatMap((id) => flow.nodes.get(id) ?? []);
    const products = nodes.flatMap((node) => productsAt(node).slice(0, MOST_SAMPLES));
    const key = JSON.stringify([products, ids.at(-1)]);
    if ((guard !== null && products.length === 0) || byProducts.has(key)) continue;
    const asked = nodes.flatMap((node) => ("field" in node ? node.field : []));
    const order = new Map(asked.map((field, at) => [field, at]));
    const entries = Object.entries(facts).sort(([a], [b]) => (order.get(a) ?? -1) - (order.get(b) ?? -1));
    byProducts.set(key, { facts: Object.fromEntries(entries), products, waits: laps ? 0 : waitsIn(nodes) });
  }

  const left = [...byProducts.values()];
  const covered = new Set<Condition>();
  const rulesOf = ({ products }: PathToEnding) => new Set(products.flatMap((product) => spec.rulesOn(product)));
  const worthOf = (ending: PathToEnding) =>
    [...rulesOf(ending)].filter((rule) => !covered.has(rule)).length + (ending.products.length > 0 ? 0.5 : 0);
  const endings: PathToEnding[] = [];
  while (left.length > 0) {
    const worths = left.map(worthOf);
    for (const best of left.splice(worths.indexOf(Math.max(...worths)), 1)) {
      endings.push(best);
      for (const rule of rulesOf(best)) covered.add(rule);
    }
  }
  return endings;
}
