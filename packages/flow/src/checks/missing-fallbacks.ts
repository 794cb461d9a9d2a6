import {
  type Condition,
  type Edge,
  type Flow,
  type FlowNode,
  fieldsIn,
  isIdentify,
  isMonth,
  isQuestion,
  isTask,
  neededBy,
  operandsOf,
  passes,
  searchGraph,
  slotsOf,
  stepTexts,
  type Text,
  taskAt,
  UNSURE,
} from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";

const GAPS = [undefined, UNSURE] as const;
type Gap = { readonly field: string; readonly value: (typeof GAPS)[number]; readonly bit: bigint };

/** A `{{ field }}` with no fallback, where the field may be unknown or unsure. It follows each edge, and proves nothing. */
export function missingFallbacks(flow: Flow, scope: Scope): void {
  const mayHaveGap = (name: string) => flow.fields.has(name) && !isMonth(flow.fields.get(name));
  const bare = new Map<Text, string[]>();
  for (const text of scope.shownTexts) {
    const slots = Object.values(text).flatMap((each) => slotsOf(each, flow.fields));
    const names = slots.flatMap(({ name, fallback }) => (fallback === undefined && mayHaveGap(name) ? name : []));
    if (names.length > 0) bare.set(text, [...new Set(names)]);
  }
  if (bare.size === 0) return;
  const gaps = new Map<string, Gap[]>();
  for (const field of new Set([...bare.values()].flat()))
    gaps.set(
      field,
      GAPS.map((value, at) => ({ field, value, bit: 1n << BigInt(2 * gaps.size + at) })),
    );

  const open = openGaps(flow, gaps);
  const at = new Map<Text, bigint>();
  for (const node of flow.nodes.values())
    for (const text of stepTexts(flow, node)) at.set(text, (at.get(text) ?? 0n) | (open.get(node.id) ?? 0n));
  // A stock phrase has slots of its own. Any other text that is no node's can be said at any time.
  for (const phrase of flow.phrases.values()) at.set(phrase, 0n);
  for (const [text, fields] of bare) {
    for (const field of fields.filter((name) => gaps.get(name)?.some(({ bit }) => bit & (at.get(text) ?? -1n))))
      scope.report.add("missing-fallback/field", placeOf(scope, text), { field, example: `{{ ${field} | … }}` });
  }
}

/** By node, the gaps that a walk may still have on getting there. */
function openGaps(flow: Flow, gaps: ReadonlyMap<string, readonly Gap[]>): Map<string, bigint> {
  const maskOf = (fields: readonly string[], wanted: (gap: Gap) => boolean = () => true) =>
    fields.flatMap((field) => gaps.get(field) ?? []).reduce((mask, gap) => (wanted(gap) ? mask | gap.bit : mask), 0n);
  const ruledBy = (when: Condition | undefined, verdict: boolean) =>
    when ? maskOf(fieldsIn(when), (gap) => verdictOf(when, gap) === verdict) : 0n;
  const open = new Map<string, bigint>();
  let grew = true;
  function arrive(id: string, mask: bigint) {
    const before = open.get(id);
    grew ||= before === undefined || (mask | before) !== before;
    open.set(id, mask | (before ?? 0n));
  }
  function leave(edges: readonly Omit<Edge, "examples">[], given: bigint) {
    let rest = given;
    for (const { when, to, back, outcome = {} } of edges) {
      const concluded = maskOf(Object.keys(outcome), ({ field, value }) => outcome[field] !== value);
      const taking = rest & ~ruledBy(when, false);
      arrive(to, taking & ~concluded);
      if (back) arrive(back.to, (taking | maskOf(back.forgets)) & ~concluded);
      rest &= ~ruledBy(when, true);
    }
  }
  function leftOpenAt(node: FlowNode, given: bigint): bigint {
    if (isQuestion(node)) return given & ~maskOf([node.field], ({ value }) => value === undefined || !node.unsure);
    // A table may be unsure of what was known before it.
    if (isIdentify(node))
      return (given & ~maskOf([node.identifies])) | maskOf([node.identifies], ({ value }) => value === UNSURE);
    return given & ~maskOf(isTask(node) ? node.fills : [], ({ value }) => value === undefined || !taskAt(node)?.unsure);
  }

  leave([...flow.guards, { to: flow.start }], maskOf([...gaps.keys()]));
  const { order } = searchGraph(flow.nodes, flow.start);
  while (grew) {
    grew = false;
    for (const node of order) if (open.has(node.id)) leave(node.edges, leftOpenAt(node, open.get(node.id) ?? 0n));
  }
  return open;
}

/** Whether a condition holds with this gap, where the other fields cannot change that. */
function verdictOf(condition: Condition, gap: Gap): boolean | undefined {
  if (condition.kind === "count") return undefined;
  if (condition.kind === "compare" || condition.kind === "computed") {
    if (!operandsOf(condition).some((operand) => neededBy(operand).has(gap.field))) return undefined;
    return condition.kind === "computed" && passes(condition.test, undefined);
  }
  if (condition.kind === "test") return condition.field === gap.field ? passes(condition.test, gap.value) : undefined;
  const parts = condition.of.map((part) => verdictOf(part, gap));
  const deciding = condition.kind === "any";
  if (parts.includes(deciding)) return deciding;
  return parts.includes(undefined) ? undefined : !deciding;
}
