import type { Facts } from "#protocol";
import { UNSURE } from "../facts/facts.ts";
import { fieldsOf } from "../flow/condition.ts";
import type { Flow, FlowNode, SafetyRule } from "../flow/flow.ts";
import { rulesFor } from "../flow/safety.ts";
import { searchGraph } from "../flow/search-graph.ts";
import { isQuestion, isTask, productsAt, TASKS } from "../flow/steps.ts";
import { nodeOf } from "../position/walk.ts";
import { ALL, type Choices, type Diagram, NONE } from "./diagram.ts";
import { Encoding } from "./encoding.ts";

/** One way into a node, for a set of facts. */
export interface Move {
  /** Null at the root of a walk. */
  readonly from: FlowNode | null;
  /** The edge of `from`. At a root, the guard, or -1 for `start`. */
  readonly index: number;
  readonly to: FlowNode;
  /** The facts that take it. */
  readonly before: Diagram;
  /** What its outcome sets. */
  readonly outcome: Choices;
  /** The facts as `to` sees them, less what nothing reads any more. */
  readonly after: Diagram;
}

/** The walk, run on sets of facts at a time. It mirrors `walk`, and is tested against it by brute force. */
export class Space {
  readonly flow: Flow;
  /** Each node comes before those that it leads to. */
  readonly order: readonly FlowNode[];
  readonly encoding: Encoding;
  readonly #times: ReadonlyMap<FlowNode, number>;

  constructor(flow: Flow) {
    this.flow = flow;
    this.order = searchGraph(flow.nodes, flow.start).order;
    this.#times = new Map(this.order.map((node, time) => [node, time]));

    const lastRead = new Map(flow.guards.flatMap(({ when }) => fieldsOf(when)).map((field) => [field, -1]));
    for (const [time, node] of this.order.entries()) for (const field of this.#reads(node)) lastRead.set(field, time);
    this.encoding = new Encoding(flow, lastRead);
  }

  /** Each different list of rules that the node's products are under. */
  rulesAt(node: FlowNode): (readonly SafetyRule[])[] {
    return [...new Set(productsAt(node).map((id) => rulesFor(this.flow, id)))];
  }

  /** The ways in which a walk can begin, `start` first. */
  roots(): Move[] {
    const choices = [...this.flow.guards, { to: this.flow.start }];
    const { moves } = this.#firstMatch(null, ALL, choices);
    return moves
      .map((move) => (move.index === choices.length - 1 ? { ...move, index: -1 } : move))
      .sort((a, b) => a.index - b.index);
  }

  /** The facts among `set` for which the node does not wait. */
  answered(node: FlowNode, set: Diagram): Diagram {
    if (isTask(node)) {
      const filled = (value: unknown) => value !== undefined && (TASKS[node.kind].unsure || value !== UNSURE);
      return node.fills.reduce((part, field) => this.encoding.sets.and(part, this.encoding.where(field, filled)), set);
    }
    if (!isQuestion(node)) return set;
    const given = this.encoding.where(node.field, (value) => value !== undefined && (node.unsure || value !== UNSURE));
    return this.encoding.sets.and(set, given);
  }

  /** The edges that some of `set` take, and the facts that match none. */
  leave(node: FlowNode, set: Diagram): { moves: Move[]; stranded: Diagram } {
    if (node.edges.length === 0) return { moves: [], stranded: NONE };
    const { moves, rest } = this.#firstMatch(node, this.answered(node, set), node.edges);
    // An "I don't know" that no edge takes is asked again.
    const sure = isQuestion(node) ? this.encoding.where(node.field, (value) => value !== UNSURE) : ALL;
    return { moves, stranded: this.encoding.sets.and(rest, sure) };
  }

  /**
   * Facts that walk to `node` and lie in `set` there, with the moves that they make. It works backwards, and at each
   * node takes the first of `arrivals` that fits what is already chosen.
   */
  witness(
    node: FlowNode,
    set: Diagram,
    arrivals: (node: FlowNode) => readonly Move[],
  ): { facts: Facts; moves: Move[] } {
    const choices: Choices = new Map();
    this.encoding.sets.choose(set, choices);
    const moves: Move[] = [];
    for (let at: FlowNode | null = node; at; ) {
      const move: Move | undefined = arrivals(at).find((each) => this.#undo(each, choices));
      if (!move) throw new Error(`No way leads to "${at.id}" with the facts that reach it.`);
      moves.push(move);
      at = move.from;
    }
    return { facts: this.encoding.factsOf(choices), moves: moves.reverse() };
  }

  /** Turns choices that hold after a move into ones that take it, if there are any. */
  #undo({ before, outcome }: Move, choices: Choices): boolean {
    if ([...outcome].some(([variable, value]) => (choices.get(variable) ?? value) !== value)) return false;
    const overwritten = [...outcome].filter(([variable]) => choices.delete(variable));
    if (this.encoding.sets.choose(before, choices)) return true;
    for (const [variable, value] of overwritten) choices.set(variable, value);
    return false;
  }

  #firstMatch(from: FlowNode | null, set: Diagram, edges: readonly Omit<FlowNode["edges"][number], "examples">[]) {
    const { encoding } = this;
    const { sets } = encoding;
    const moves: Move[] = [];
    let rest = set;
    for (const [index, edge] of edges.entries()) {
      const matching = encoding.holds(edge.when);
      const before = sets.and(rest, matching);
      if (before === NONE) continue;
      rest = sets.and(rest, sets.not(matching));
      const to = nodeOf(this.flow, edge.to);
      const outcome = encoding.choicesOf(edge.outcome);
      const seen = [...outcome].reduce((part, [variable, value]) => sets.assign(part, variable, value), before);
      moves.push({ from, index, to, before, outcome, after: sets.expire(seen, this.#times.get(to) ?? 0) });
    }
    return { moves, rest };
  }

  #reads(node: FlowNode): string[] {
    const rules = this.rulesAt(node).flat();
    const conditions = [...rules.map(({ onlyIf }) => onlyIf), ...node.edges.flatMap(({ when }) => when ?? [])];
    return [...(isQuestion(node) ? [node.field] : isTask(node) ? node.fills : []), ...conditions.flatMap(fieldsOf)];
  }
}
