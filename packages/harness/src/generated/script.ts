import {
  askedAt,
  type Edge,
  type Flow,
  fieldsIn,
  forgetting,
  givenAt,
  type IdentifyNode,
  isCustomers,
  isIdentify,
  isMonth,
  isTask,
  MONTH,
  nodeOf,
  type Path,
  questionAt,
  questionsAt,
  readsMonth,
  TRAIL,
  UNSURE,
  walk,
  withAnswers,
} from "#engine";
import type { Facts } from "#protocol";

/** A guard, or an edge of a node: something that a customer's words decide. */
export interface Fork {
  /** The node, or null for a guard. */
  readonly node: string | null;
  readonly index: number;
  readonly edge: Edge;
}

/** One turn of a path's test: facts, and the fork whose example says them. Without an example they are pressed. */
export interface ScriptTurn {
  readonly facts: Facts;
  readonly fork?: Fork;
}

export const forkName = ({ node, index, edge }: Fork) => `${node === null ? "guard" : node}[${index + 1}] → ${edge.to}`;

export const stepsOf = ({ node, edge }: Fork) => (node === null ? [edge.to] : [node, edge.to]);

export function forksOf(flow: Flow, { guard, nodes, taken }: Path): Fork[] {
  const root = guard === null ? undefined : flow.guards[guard];
  const forks = taken.flatMap((index, at): Fork[] => {
    const { id, edges } = nodeOf(flow, nodes[at] ?? "");
    return edges.slice(index, index + 1).map((edge) => ({ node: id, index, edge }));
  });
  return root && guard !== null ? [{ node: null, index: guard, edge: root }, ...forks] : forks;
}

const askedBy = (flow: Flow, id: string | null | undefined) => askedAt(flow.nodes.get(id ?? ""));

function filledAt(flow: Flow, id: string | null | undefined): readonly string[] {
  const node = flow.nodes.get(id ?? "");
  return node && (isTask(node) || node.kind === "wait") ? givenAt(flow, node) : [];
}

/** Those of the facts that tasks and waits give. */
export const resultsIn = (flow: Flow, facts: Facts): Facts =>
  pickFacts(
    facts,
    Object.keys(facts).filter((name) => !isCustomers(flow, name) && !isMonth(flow.fields.get(name))),
  );

/** The fields that a fork's example speaks of. `otherwise` speaks of what its node asks, else of what it tests. */
export function subjectOf(flow: Flow, { node, edge }: Fork): string[] {
  const asked = askedBy(flow, node);
  if (edge.when) return [...(asked ? [asked] : []), ...fieldsIn(edge.when)];
  if (asked) return [asked];
  return node === null ? [] : nodeOf(flow, node).edges.flatMap(({ when }) => (when ? fieldsIn(when) : []));
}

/** What the walk has concluded when it last comes to a fork of the path. */
export function outcomesBefore(flow: Flow, path: Path, { edge }: Fork): Facts {
  const edges = forksOf(flow, path).map((fork) => fork.edge);
  return edges.slice(0, Math.max(0, edges.lastIndexOf(edge))).reduce<Facts>((all, { back, outcome }) => {
    const kept = Object.keys(all).filter((field) => !back?.forgets.includes(field));
    return { ...pickFacts(all, kept), ...outcome };
  }, {});
}

export const pickFacts = (facts: Facts, fields: readonly string[]): Facts =>
  Object.fromEntries(
    fields.flatMap((field) => (Object.hasOwn(facts, field) ? [[field, facts[field] as Facts[string]]] : [])),
  );

/** The part of a path after it was last led back, and the fields that are still known then. */
export function lastLapOf(flow: Flow, path: Path): { forks: Fork[]; held: string[] } {
  const forks = forksOf(flow, path);
  if (!path.laps) return { forks, held: [] };
  const from = (walk(flow, path.facts).laps.at(-1) ?? 0) + (path.guard === null ? 0 : 1);
  const forgotten = forks[from - 1]?.edge.back?.forgets ?? [];
  const held = Object.keys(path.laps.at(-1) ?? {}).filter((field) => !forgotten.includes(field));
  return { forks: forks.slice(from), held: [TRAIL, ...held] };
}

/** The turns that take a customer down a path. Each lap before the last is a single turn. */
export function scriptOf(flow: Flow, path: Path): ScriptTurn[] {
  const { forks, held } = lastLapOf(flow, path);
  // The month is the clock's to give.
  const given = new Set(readsMonth(flow) ? [MONTH.name, ...held] : held);
  const take = (fields: readonly string[]) => {
    const fresh = fields.filter((field) => !given.has(field));
    for (const field of fresh) given.add(field);
    return pickFacts(path.facts, fresh);
  };
  const says = ({ facts }: ScriptTurn) => Object.keys(facts).length > 0;

  const script: ScriptTurn[] = [];
  // What a branch needs is volunteered before the last answer that leads to it, or the walk would be past it.
  let answer: ScriptTurn[] = [];
  function passTable(id: string | null | undefined): void {
    const node = flow.nodes.get(id ?? "");
    if (!isIdentify(node)) return;
    const { volunteered, asked } = signsInOrder(flow, path, node, given);
    script.push({ facts: take(volunteered) });
    for (const fields of asked) {
      script.push(...answer);
      answer = [{ facts: take(fields) }];
    }
  }
  for (const fork of forks) {
    passTable(fork.node);
    const field = askedBy(flow, fork.node);
    const results = take(filledAt(flow, fork.node));
    if (says({ facts: results })) {
      script.push(...answer);
      answer = [{ facts: results }];
    }
    const answers = fork.node === null || (field !== undefined && !given.has(field));
    const turn = { fork, facts: take(subjectOf(flow, fork)) };
    if (!answers) script.push(turn);
    else {
      script.push(...answer);
      answer = [turn];
    }
  }
  passTable(path.nodes.at(-1));
  const last = askedBy(flow, path.nodes.at(-1));
  const closing = { facts: take(last ? [last] : filledAt(flow, path.nodes.at(-1))) };
  // What is left only keeps a guard or an earlier edge from matching, and no example speaks of it.
  const rest = { facts: take(Object.keys(path.facts)) };
  // An early "I don't know" is dropped at a question that refuses it, so it is pressed again at the end.
  const again = Object.values(rest.facts).includes(UNSURE) ? [rest] : [];
  // A result is void once one of its inputs is given, which a path may do after it.
  const results = { facts: resultsIn(flow, path.facts) };
  const laps = (path.laps ?? []).map((facts) => ({ facts }));
  return [...laps, rest, ...script, ...answer, closing, ...again, results].filter(says);
}

/**
 * The path's answers to a table's signs, by the turn in which it asks for them. Those that it never asks for come with
 * the last, unless a later question will ask.
 */
function signsInOrder(flow: Flow, { facts, nodes }: Path, node: IdentifyNode, given: ReadonlySet<string>) {
  const signs = questionsAt(flow, node).map(({ field }) => field);
  let open = signs.filter((field) => Object.hasOwn(facts, field) && !given.has(field));
  const asked: string[][] = [];
  for (;;) {
    const position = walk(flow, withAnswers(facts, forgetting(open)));
    const field = position.node === node ? questionAt(position)?.field : undefined;
    if (field === undefined || !open.includes(field)) break;
    asked.push([field]);
    open = open.filter((each) => each !== field);
  }
  const later = nodes.slice(nodes.lastIndexOf(node.id)).map((id) => askedBy(flow, id));
  const unasked = open.filter((field) => !later.includes(field));
  asked.at(-1)?.push(...unasked);
  return { asked, volunteered: asked.length > 0 ? [] : unasked };
}
