import { UNSURE } from "../facts.ts";
import { remember } from "../flow/cache.ts";
import { fieldsIn } from "../flow/condition.ts";
import type { Edge, Flow, FlowNode, IdentifyNode, SafetyRule } from "../flow/flow.ts";
import { guardsInOrder } from "../flow/guards.ts";
import { rulesFor } from "../flow/safety.ts";
import { reachableFrom, searchGraph } from "../flow/search-graph.ts";
import { askedAt, isIdentify, isQuestion, isTask, productsAt, signsAt, TASKS } from "../flow/steps.ts";
import { MONTH, readsMonth } from "../flow/time.ts";
import { nodeOf } from "../position/walk.ts";
import { computedReadAt, servedAt } from "./conditions.ts";
import { ALL, type Choices, type Diagram, NONE } from "./diagram.ts";
import { Encoding } from "./encoding.ts";
import { Numbers } from "./numbers.ts";
import { rivalFieldsAt, shownBy, shownFields, withShownFields } from "./shown.ts";
import { ROOT, type Unrolled, unroll } from "./unroll.ts";

/** What a move that leads back does. */
interface Back {
  readonly forgets: readonly string[];
  /** The tables that it does not ask again, though it forgets a sign of theirs. Their results may change. */
  readonly reweighed: readonly IdentifyNode[];
  /** Those of all these fields. */
  readonly variables: readonly number[];
  /** The facts that the customer may then give. */
  readonly afresh: Diagram;
}

/** One way into a node, for a set of facts. */
export interface Move {
  /** Null at the root of a walk. */
  readonly from: FlowNode | null;
  /** The edge of `from`, as that was written. At a root, the guard, or -1 for `start`. */
  readonly index: number;
  readonly back?: Back;
  readonly to: FlowNode;
  /** The facts that take it. */
  readonly before: Diagram;
  /** What its outcome sets. */
  readonly outcome: Choices;
  /** The variables that it leaves open: the result of a table at `to`, and the figures on that and on its outcome. */
  readonly refigured: readonly number[];
  /** The facts as `to` sees them, less what nothing reads any more. */
  readonly after: Diagram;
}

/**
 * The walk, run on sets of facts at a time. It mirrors `walk`, and is tested against it by brute force. Only a table is
 * not read: its result may be any value, so that what is proved holds whatever the table says.
 */
export class Space {
  readonly asWritten: Flow;
  /** With its loops unrolled. */
  readonly flow: Flow;
  /** Each node comes before those that it leads to. */
  readonly order: readonly FlowNode[];
  readonly encoding: Encoding;
  readonly numbers: Numbers;
  /** The fields that the proof adds, and no customer gives. */
  readonly added: readonly string[];
  /** The node that one of `order` is a lap of. */
  readonly written: Unrolled["written"];
  readonly #unrolled: Unrolled;
  readonly #times: ReadonlyMap<FlowNode, number>;
  readonly #tables: readonly IdentifyNode[];
  readonly #afterTables = new Map<IdentifyNode, ReadonlySet<FlowNode>>();
  /** The fields that guards read, if a way back forgets any of them. */
  readonly #guarded: readonly string[];
  #sameRoot: Diagram | undefined;

  constructor(written: Flow) {
    this.asWritten = written;
    this.#unrolled = unroll(written);
    const { origins, counters } = this.#unrolled;
    const flow = withShownFields(this.#unrolled.flow);
    this.flow = flow;
    this.added = [...counters, ...shownFields(flow)];
    this.written = this.#unrolled.written;
    const guarded = flow.guards.flatMap(({ when }) => fieldsIn(when));
    const forgotten = [...origins.values()].some(({ forgets }) => forgets?.some((field) => guarded.includes(field)));
    this.#guarded = forgotten ? [ROOT, ...guarded] : [];
    this.order = searchGraph(flow.nodes, flow.start).order;
    this.#times = new Map(this.order.map((node, time) => [node, time]));
    this.#tables = this.order.filter(isIdentify);

    const lastRead = new Map([...this.#guarded, ...guarded].map((field) => [field, -1]));
    for (const [time, node] of this.order.entries()) for (const field of this.#reads(node)) lastRead.set(field, time);
    // No set depends on these, but a witness has to give them.
    const unread = [...this.order.flatMap(signsAt), ...(readsMonth(flow) ? [MONTH.name] : [])];
    for (const field of unread) if (!lastRead.has(field)) lastRead.set(field, -1);
    this.encoding = new Encoding(flow, lastRead);
    this.numbers = new Numbers(this.encoding);
  }

  /** Each different list of rules that the node's products are under. */
  rulesAt(node: FlowNode): (readonly SafetyRule[])[] {
    return [...new Set(productsAt(node).map((id) => rulesFor(this.flow, id)))];
  }

  /** The ways in which a walk can begin, `start` first. */
  roots(among = this.numbers.open): Move[] {
    const roots = [...guardsInOrder(this.flow), [-1, { to: this.flow.start }] as const];
    const nothingShown = Object.fromEntries(shownFields(this.flow).map((field) => [field, false]));
    const choices = roots.map(([index, root]) => ({ ...root, outcome: { ...nothingShown, [ROOT]: index } }));
    const { moves } = this.#firstMatch(null, among, choices);
    return moves.map((move) => ({ ...move, index: roots[move.index]?.[0] ?? -1 })).sort((a, b) => a.index - b.index);
  }

  /** The facts among `set` for which the node does not wait. */
  answered(node: FlowNode, set: Diagram): Diagram {
    if (isTask(node)) {
      const filled = (value: unknown) => value !== undefined && (TASKS[node.kind].unsure || value !== UNSURE);
      return node.fills.reduce((part, field) => this.encoding.sets.and(part, this.encoding.where(field, filled)), set);
    }
    if (isIdentify(node)) return this.encoding.sets.and(set, this.#hasResult(node));
    if (!isQuestion(node)) return set;
    const given = this.encoding.where(node.field, (value) => value !== undefined && (node.unsure || value !== UNSURE));
    return this.encoding.sets.and(set, given);
  }

  /** The edges that some of `set` take, and the facts that match none. */
  leave(node: FlowNode, set: Diagram): { moves: Move[]; stranded: Diagram } {
    if (node.edges.length === 0) return { moves: [], stranded: NONE };
    const { moves, rest } = this.#firstMatch(node, this.answered(node, set), node.edges);
    // An "I don't know" that no edge takes is asked again, and a table's goes to staff.
    const own = isIdentify(node) ? node.identifies : askedAt(node);
    const sure = own === undefined ? ALL : this.encoding.where(own, (value) => value !== UNSURE);
    return { moves, stranded: this.encoding.sets.and(rest, sure) };
  }

  #hasResult({ identifies }: IdentifyNode): Diagram {
    return this.encoding.where(identifies, (value) => value !== undefined);
  }

  /** The variables of these fields, and of the figures on them. */
  #variablesOn(fields: readonly string[]): number[] {
    return [...this.encoding.variablesOf(fields), ...this.encoding.figuresOn(fields)];
  }

  #reweighed(from: FlowNode | null, forgets: readonly string[]): IdentifyNode[] {
    const earlier = this.#tables.filter((node) => from && this.#after(node).has(from));
    const changed = new Set(forgets);
    return earlier.filter(
      (node) =>
        !changed.has(node.identifies) && signsAt(node).some((it) => changed.has(it)) && changed.add(node.identifies),
    );
  }

  /** A table and all that it leads to. */
  #after(table: IdentifyNode): ReadonlySet<FlowNode> {
    return remember(this.#afterTables, table, () => new Set(reachableFrom(this.flow.nodes, [table.id])));
  }

  #timeOf(node: FlowNode | null): number {
    return (node ? this.#times.get(node) : undefined) ?? -1;
  }

  /** The facts after a way back. New answers that set off another guard, or call this one off, begin another walk. */
  #afresh(from: FlowNode | null, before: Diagram, forgets: readonly string[]): Back {
    const { encoding } = this;
    const { sets } = encoding;
    const reweighed = this.#reweighed(from, forgets);
    const variables = this.#variablesOn([...forgets, ...reweighed.map(({ identifies }) => identifies)]);
    const withAnyResult = (set: Diagram, node: IdentifyNode) => {
      const passed = sets.free(this.answered(node, set), this.#variablesOn([node.identifies]));
      return sets.or(set, this.answered(node, passed));
    };
    const open = reweighed.reduce(withAnyResult, sets.free(before, this.#variablesOn(forgets)));
    const own = ({ index, before }: Move) =>
      sets.and(
        before,
        encoding.where(ROOT, (root) => root === index),
      );
    this.#sameRoot ??=
      this.#guarded.length === 0 ? ALL : this.roots(ALL).reduce((set, root) => sets.or(set, own(root)), NONE);
    return { forgets, reweighed, variables, afresh: sets.and(open, this.#sameRoot) };
  }

  #firstMatch(from: FlowNode | null, set: Diagram, edges: readonly Omit<Edge, "examples">[]) {
    const { encoding } = this;
    const { sets } = encoding;
    const moves: Move[] = [];
    const shown = from && shownBy(this.flow, from);
    let rest = set;
    for (const [at, edge] of edges.entries()) {
      const matching = encoding.holds(edge.when);
      const before = sets.and(rest, matching);
      if (before === NONE) continue;
      rest = sets.and(rest, sets.not(matching));
      const to = nodeOf(this.flow, edge.to);
      const outcome = encoding.choicesOf({ ...edge.outcome, ...shown });
      const { index = at, forgets } = this.#unrolled.origins.get(edge as Edge) ?? {};
      const back = forgets && this.#afresh(from, before, forgets);
      const result = isIdentify(to) ? this.#variablesOn([to.identifies]) : [];
      for (const variable of result) outcome.delete(variable);
      const refigured = [...(edge.outcome ? encoding.figuresOn(Object.keys(edge.outcome)) : []), ...result];
      let seen = [...outcome].reduce(
        (part, [variable, value]) => sets.assign(part, variable, value),
        back?.afresh ?? before,
      );
      if (refigured.length > 0) seen = sets.free(seen, refigured);
      // What has been learnt of the figures holds for their new values too.
      if (back || refigured.length > 0) seen = sets.and(seen, sets.expire(this.numbers.open, this.#timeOf(from)));
      moves.push({
        from,
        index,
        back,
        to,
        before,
        outcome,
        refigured,
        after: sets.expire(seen, this.#timeOf(to)),
      });
    }
    return { moves, rest };
  }

  #reads(node: FlowNode): string[] {
    const rules = this.rulesAt(node).flat();
    const conditions = [...rules.map(({ onlyIf }) => onlyIf), ...node.edges.flatMap(({ when }) => when ?? [])];
    const leadsBack = this.#guarded.length > 0 && node.edges.some((edge) => this.#unrolled.origins.get(edge)?.forgets);
    const own = isQuestion(node) ? [node.field] : isTask(node) ? node.fills : isIdentify(node) ? [node.identifies] : [];
    const computed = computedReadAt(this.flow, node);
    const guards = node.id === this.flow.start && this.flow.computed ? this.flow.guards.map(({ when }) => when) : [];
    return [
      ...own,
      ...[...conditions, ...guards, servedAt(node)].flatMap(fieldsIn),
      ...computed.flatMap(({ inputs }) => inputs),
      ...rivalFieldsAt(this.flow, node),
      ...(leadsBack ? this.#guarded : []),
    ];
  }
}
