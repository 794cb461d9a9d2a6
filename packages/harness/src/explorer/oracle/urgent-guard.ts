import type { Condition, Flow, FlowNode, Guard } from "#engine";
import type { Facts } from "#protocol";
import { fieldsIn, isAnswered, isTrue, valueIn } from "./conditions.ts";

/** What a guard that holds amounts to. It is `doubted` while one of its questions may still show that all is well. */
type Alarm = "raised" | "doubted" | "none" | "unclear";

const reasonsAt = (node: FlowNode) => (node.kind === "handoff" && node.urgent ? [node.reason] : []);

/** A step's question, or the signs of its table. */
export function fieldsAskedAt(node: FlowNode): string[] {
  if (node.kind === "identify") return node.table.signs.map(({ field }) => field.name);
  return node.kind === "ask" ? [node.field] : [];
}

/** A guard, and the urgent hand-offs to which it leads, at once or after steps of its own. */
export class UrgentGuard {
  readonly when: Condition;
  readonly fields: readonly string[];
  readonly reasons: readonly string[];
  /** The fields that decide whether it is an emergency. Empty if every ending is urgent. */
  readonly asked: readonly string[];
  readonly #flow: Flow;
  readonly #usual: ReadonlySet<FlowNode>;
  readonly #to: string;
  readonly #outlooks = new Map<string, Alarm>();

  /** `usual` are the nodes that the flow reaches with no guard. */
  constructor(flow: Flow, usual: ReadonlySet<FlowNode>, { when, to }: Guard) {
    this.#flow = flow;
    this.#usual = usual;
    this.#to = to;
    const nodes = nodesFrom(flow, to);
    const read = nodes.flatMap(({ edges }) => edges.flatMap(({ when }) => (when ? fieldsIn(when) : [])));
    const signs = nodes.filter(({ kind }) => kind === "identify").flatMap(fieldsAskedAt);
    this.when = when;
    this.fields = fieldsIn(when);
    this.reasons = nodes.flatMap(reasonsAt);
    this.asked = this.#outlookAt(to) === "raised" ? [] : [...new Set([...read, ...signs])];
  }

  /** Follows the guard's steps as far as the facts plainly lead. */
  alarmBy(facts: Facts): Alarm {
    for (let node = this.#flow.nodes.get(this.#to); node; ) {
      const outlook = this.#outlookAt(node.id);
      if (outlook !== "doubted") return outlook;
      if (this.#usual.has(node) || "fills" in node || node.kind === "identify" || node.kind === "wait") break;
      if ("field" in node && !isAnswered(valueIn(facts, node.field))) {
        const own = nodesFrom(this.#flow, node.id, (each) => !this.#usual.has(each) || each.edges.length === 0);
        return valueIn(facts, node.field) === undefined && own.flatMap(reasonsAt).length > 0 ? "doubted" : "unclear";
      }
      const edge = node.edges.find(({ when }) => !when || isTrue(when, facts));
      node = edge && !edge.back && !edge.outcome ? this.#flow.nodes.get(edge.to) : undefined;
    }
    return "unclear";
  }

  #outlookAt(id: string): Alarm {
    let outlook = this.#outlooks.get(id);
    if (outlook) return outlook;
    const endings = nodesFrom(this.#flow, id).filter(({ edges }) => edges.length === 0);
    const urgent = endings.flatMap(reasonsAt).length;
    outlook = urgent === 0 ? "none" : urgent === endings.length ? "raised" : "doubted";
    this.#outlooks.set(id, outlook);
    return outlook;
  }
}

export function nodesFrom(flow: Flow, start: string, isWanted = (_: FlowNode) => true): FlowNode[] {
  const reached = new Set([start]);
  const nodes: FlowNode[] = [];
  for (const id of reached) {
    const node = flow.nodes.get(id);
    if (!node || !isWanted(node)) continue;
    nodes.push(node);
    for (const { to, back } of node.edges) reached.add(to).add(back?.to ?? to);
  }
  return nodes;
}
