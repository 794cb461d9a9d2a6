import type { Facts } from "#protocol";
import { factOf } from "../facts.ts";
import { fieldsIn, holds } from "../flow/condition.ts";
import type { Flow } from "../flow/flow.ts";
import { asksForEmergency, guardsInOrder, isOnMainPath, outlookFrom } from "../flow/guards.ts";
import { askedAt, isCustomers, isIdentify, isUrgent, signsAt, tasksByField } from "../flow/steps.ts";
import { nodeOf, type Position, walkFrom } from "./walk.ts";

/** A path by which the facts lead to an urgent hand-off, or to a guard's questions on the way to one. */
export interface Hazard {
  readonly position: Position;
  /** False while an answer may still show that it is no emergency. */
  readonly isCertain: boolean;
  /** The reason of the hand-off at which the path stops, or else of the first that it may still reach. */
  readonly reason: string;
  /** The reasons of all the urgent hand-offs that its guard may lead to. */
  readonly reasons: readonly string[];
  /** The customer's fields that decide the path: its guard's, and those of its last fork. */
  readonly fields: readonly string[];
  /** The fields of that last fork. They are left out of `fields` when every branch of it is urgent. */
  readonly forked: readonly string[];
}

/** Every hazard that the facts lead to, in the order of the guards, and not only the one that the walk follows. */
export function hazardsIn(flow: Flow, facts: Facts): Hazard[] {
  const holding = guardsInOrder(flow).filter(([, { when }]) => holds(when, facts));
  const hazards = holding.flatMap(([index]) => hazardFrom(flow, facts, index) ?? []);
  const unguarded = asksForEmergency(flow) ? hazardFrom(flow, facts, -1) : undefined;
  // An answer that a guard takes was never meant to reach the edges of its question.
  const isGuarded = (field: string) => holding.some(([, { when }]) => fieldsIn(when).includes(field));
  return unguarded && !unguarded.fields.some(isGuarded) ? [...hazards, unguarded] : hazards;
}

function hazardFrom(flow: Flow, facts: Facts, root: number): Hazard | undefined {
  const guard = flow.guards[root];
  const position = walkFrom(flow, facts, root);
  const { node } = position;
  if (!guard && !isUrgent(node)) return undefined;
  const { urgent, isCertain } = outlookFrom(flow, node.id);
  const [first] = urgent;
  if (!first || (!isCertain && node.id !== guard?.to && isOnMainPath(flow, node))) return undefined;
  const isAnswered = (field: string) => factOf(facts, field) !== undefined && isCustomers(flow, field);
  const guarded = fieldsIn(guard?.when).filter(isAnswered);
  const forked = lastFork(flow, position, isAnswered);
  const isGuardsAlone = guarded.length > 0 && guard && outlookFrom(flow, guard.to).isCertain;
  const reasons = [...urgent, ...(guard ? outlookFrom(flow, guard.to).urgent : [])].map(({ reason }) => reason);
  const fields = [...new Set([...guarded, ...(isGuardsAlone ? [] : forked)])];
  return { position, isCertain, reason: first.reason, reasons, fields, forked };
}

function lastFork(flow: Flow, { path, taken }: Position, isAnswered: (field: string) => boolean): string[] {
  // What a step found out rests on the answers that it was given.
  const tables = path.map((id) => nodeOf(flow, id)).filter(isIdentify);
  const answersBehind = (field: string): readonly string[] => {
    const table = tables.findLast(({ identifies }) => identifies === field);
    return table ? signsAt(table) : (tasksByField(flow).get(field)?.inputs.flatMap(answersBehind) ?? [field]);
  };
  for (let at = taken.length - 1; at >= 0; at--) {
    const node = nodeOf(flow, path[at] ?? "");
    const own = node.edges[taken[at] ?? 0]?.when;
    // An `otherwise` is decided by the edges that were passed over.
    const conditions = own ? [own] : node.edges.flatMap(({ when }) => when ?? []);
    const read = conditions.flatMap(fieldsIn).flatMap(answersBehind).filter(isAnswered);
    const asked = read.filter((field) => field === askedAt(node));
    if (read.length > 0) return asked.length > 0 ? asked : read;
  }
  return [];
}
