import {
  type Edge,
  type Flow,
  type FlowNode,
  fieldsIn,
  givenAt,
  identifiedFields,
  isCustomers,
  isQuestion,
  ownsField,
  searchGraph,
} from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";

/** Every guard and edge that a customer's words decide needs an example, for tests are made from them. */
export function missingExamples(flow: Flow, scope: Scope): void {
  for (const guard of flow.guards) {
    const readsCustomer = fieldsIn(guard.when).some((field) => isCustomers(flow, field));
    if (readsCustomer && guard.examples.length === 0) scope.report.add("missing-example/guard", placeOf(scope, guard));
  }
  const lacking = (node: FlowNode) =>
    node.edges.filter((edge) => !edge.examples.length && !scope.nextEdges.has(edge) && !ownsField(node));
  const isNeverSaid = (field: string) => flow.fields.get(field)?.supplied || identifiedFields(flow).has(field);
  const silentNodes = [...flow.nodes.values()].filter((node) => !isQuestion(node));
  const isSettled = settledBefore(flow, silentNodes.flatMap(lacking).flatMap(fieldsRead));

  for (const node of flow.nodes.values()) {
    for (const edge of lacking(node)) {
      if (isQuestion(node)) {
        const read = fieldsRead(edge);
        const isWordless = read.length > 0 && read.every((field) => field !== node.field && isNeverSaid(field));
        if (!isWordless) scope.report.add("missing-example/edge", placeOf(scope, edge));
      } else {
        const volunteered = fieldsRead(edge).find((field) => isCustomers(flow, field) && !isSettled(node, field));
        if (volunteered) scope.report.add("missing-example/volunteered", placeOf(scope, edge), { field: volunteered });
      }
    }
  }
}

const fieldsRead = ({ when }: Edge) => (when ? fieldsIn(when) : []);

/** Whether a question, an outcome or a guard on some way to a node gives one of `fields`. One bit a field. */
function settledBefore(flow: Flow, fields: readonly string[]): (node: FlowNode, field: string) => boolean {
  const bits = new Map([...new Set(fields)].map((field, index) => [field, 1n << BigInt(index)]));
  const mask = (names: readonly string[]) => names.reduce((all, name) => all | (bits.get(name) ?? 0n), 0n);
  const settled = new Map<string, bigint>();
  const reach = (id: string, given: bigint) => settled.set(id, (settled.get(id) ?? 0n) | given);

  for (const { to, when } of flow.guards) reach(to, mask(fieldsIn(when)));
  for (const node of searchGraph(flow.nodes, flow.start).order) {
    const given = (settled.get(node.id) ?? 0n) | mask(givenAt(flow, node));
    reach(node.id, given);
    for (const { to, outcome = {} } of node.edges) reach(to, given | mask(Object.keys(outcome)));
  }
  return (node, field) => ((settled.get(node.id) ?? 0n) & mask([field])) !== 0n;
}
