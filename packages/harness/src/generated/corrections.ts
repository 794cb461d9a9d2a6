import {
  askedAt,
  difference,
  type Edge,
  type Flow,
  factOf,
  figureInputsAt,
  forgetting,
  holds,
  type IdentifyNode,
  isIdentify,
  isQuestion,
  nodeOf,
  type Path,
  productsAt,
  questionsAt,
  sameValue,
  TRAIL,
  tasksByField,
  UNSURE,
  waitedAt,
  walk,
  withAnswers,
} from "#engine";
import type { Facts, State, Stepped, Value } from "#protocol";
import { packsOn } from "../golden/standing-cards.ts";
import type { Rehearsal } from "../rehearsal.ts";
import { Mismatch } from "../test-result.ts";
import { expectSame } from "./expect-path.ts";
import { allFigureInputs, figureInputsOf, valuesByEdge } from "./figure-inputs.ts";
import { valuesToTry } from "./meaning-of-example.ts";
import type { ScriptedCustomer } from "./scripted-customer.ts";

interface Correction {
  /** Corrections that differ only in how their path got here are one case. */
  readonly id: string;
  readonly field: string;
  readonly value: Value;
  readonly example: string | undefined;
}

/** For each question on the path, one other answer for each other edge. Where there is no other edge, or a dose rests on the answer, also one that takes the same edge. */
export function* correctionsOf(flow: Flow, path: Path, { state }: Stepped): Iterable<Correction> {
  const view: Record<string, Value> = { ...state.facts, ...state.outcomes };
  for (const [at, index] of path.taken.entries()) {
    const node = nodeOf(flow, path.nodes[at] ?? "");
    if (isIdentify(node)) yield* signCorrection(flow, node, state);
    const field = isQuestion(node) ? flow.fields.get(node.field) : undefined;
    const held = field && factOf(state.facts, field.name);
    if (!field || held === undefined || (field.type === "text" && field.append)) continue;

    const isOnlyFork = node.edges.length > 1 && !allFigureInputs(flow).has(field.name);
    const tried = new Set<Edge | undefined>([undefined, isOnlyFork ? node.edges[index] : undefined]);
    const solved = figureInputsOf(flow, node.edges).includes(field.name)
      ? valuesByEdge(flow, node.edges, view, [field.name]).flatMap((facts) => factOf(facts ?? {}, field.name) ?? [])
      : [];
    const seen = view[field.name] ?? held;
    const found: Correction[] = [];
    for (const value of [...solved, ...valuesToTry(flow, field)].filter((each) => !sameValue(each, held))) {
      view[field.name] = value;
      const edge = node.edges.find(({ when }) => !when || holds(when, view));
      if (tried.has(edge)) continue;
      tried.add(edge);
      const id = `${node.id}: ${JSON.stringify(held)} → ${JSON.stringify(value)}, at ${state.current_node}`;
      found.push({ id, field: field.name, value, example: edge?.examples[0] });
    }
    view[field.name] = seen;
    yield* found;
  }
}

/** Every sign is weighed in the same way, so one of a table's is enough. */
function signCorrection(flow: Flow, node: IdentifyNode, { facts, current_node }: State): Correction[] {
  const name = questionsAt(flow, node).find(({ field }) => factOf(facts, field) !== undefined)?.field ?? "";
  const [field, held] = [flow.fields.get(name), factOf(facts, name)];
  const value = field && valuesToTry(flow, field).find((each) => !sameValue(each, held));
  if (value === undefined) return [];
  const id = `${node.id}: ${name} ${JSON.stringify(held)} → ${JSON.stringify(value)}, at ${current_node}`;
  return [{ id, field: name, value, example: undefined }];
}

/** Corrects one answer at the end of a conversation, and compares it with one that said so from the start. */
export async function expectAsIfSaidFirst(
  rehearsal: Rehearsal,
  customer: ScriptedCustomer,
  end: Stepped,
  correction: Correction,
): Promise<void> {
  const { flow } = rehearsal.context.version;
  const { field, value, example } = correction;
  const known = end.state.facts;
  // An example answers its question, and may be a bare "yes", which at an ending no real model could place.
  const isScripted = example !== undefined && !rehearsal.model && !rehearsal.isExact(end, example);
  const said = isScripted && customer.sayable(end, known, { [field]: value }, example);
  // The words that a text example offers may be the very ones that are being corrected.
  const typed = said && !sameValue(said[field], factOf(known, field)) && said;
  const answer = typed || { [field]: value };
  const concluded = Object.keys(difference(end.state.outcomes, walk(flow, { ...known, ...answer }).outcomes));
  // Whether a task's result survives a change of an outcome that it read depends on the new path, so skip these.
  if (concluded.some((name) => [...tasksByField(flow).values()].some(({ inputs }) => inputs.includes(name)))) return;
  const facts = { ...stillHolding(flow, known, field), ...answer };
  if (value === UNSURE && isRefused(flow, facts, field)) return;

  const corrected = typed ? await customer.type(end, example, typed) : customer.press(end, answer);
  const atFirst = customer.press(customer.startFor(known), facts);
  // A wait that is over stays so, even off the path.
  const factsOf = ({ state }: Stepped) => withAnswers(state.facts, forgetting([...flow.nodes.keys()].map(waitedAt)));
  expectSame("After the correction, facts", "facts", factsOf(corrected), factsOf(atFirst));
  for (const key of ["path", "computed", "status", "handoff_reason"] as const) {
    expectSame(`After the correction, ${key}`, key, corrected.state[key], atFirst.state[key]);
  }
  // A way back withdraws a dose that was told before it, and lets one stand that is told in the same turn.
  const isLedBack = factOf(atFirst.state.facts, TRAIL) !== undefined;
  const steps = isLedBack ? atFirst.state.path.map((id) => nodeOf(flow, id)) : [];
  const dosed = steps.flatMap((node) => (figureInputsAt(flow, node).length > 0 ? productsAt(node) : []));
  const productsOf = ({ state }: Stepped) => state.product_ids.filter((id) => !dosed.includes(id));
  expectSame("After the correction, product_ids", "product_ids", productsOf(corrected), productsOf(atFirst));

  const due = figuresTold(atFirst);
  if (due.length === 0 || isLedBack) return;
  const told = [...figuresTold(customer.press(customer.startFor(known), known)), ...figuresTold(corrected)];
  const untold = due.find((each) => !told.includes(each));
  if (untold)
    throw new Mismatch(`After the correction, the customer is not told the new figures: ${untold}`, {
      code: "untold_figures",
    });
}

/** Each message that shows a computed value or a quantity, with the packs of its cards. */
function figuresTold({ messages }: Stepped): string[] {
  return messages.flatMap(({ text, workings, field, products = [] }) => {
    const packs = products.flatMap((card) => (card.quantity ? `${card.id}: ${JSON.stringify(packsOn(card))}` : []));
    return (workings || packs.length > 0) && field === undefined ? [text, ...packs].join(" ") : [];
  });
}

/** The facts that survive a change. The engine is not asked, since its forgetting is what is under test. */
function stillHolding(flow: Flow, facts: Facts, changed: string): Facts {
  const restsOn = (name: string) => [
    ...(flow.fields.get(name)?.dependsOn ?? []),
    ...(tasksByField(flow).get(name)?.inputs ?? []),
  ];
  const forgotten = new Set([changed]);
  // A Set's loop reaches what is added during it.
  for (const parent of forgotten)
    for (const name of Object.keys(facts)) if (restsOn(name).includes(parent)) forgotten.add(name);
  return Object.fromEntries(Object.entries(facts).filter(([name]) => !forgotten.has(name)));
}

function isRefused(flow: Flow, facts: Facts, field: string): boolean {
  const { stop, node } = walk(flow, facts);
  return stop === "waiting" && askedAt(node) === field;
}
