import type { Edge } from "#engine";
import type { Facts, Value } from "#protocol";
import { booleanOf, entriesOf, get, type Item, keyPlace, textsOf } from "../syntax/item.ts";
import { compileCondition } from "./conditions.ts";
import { namedField, nodeName, type Scope } from "./scope.ts";
import { readValue } from "./values.ts";

/** The ways out of a node: its `edges`, or its `next` as one edge. */
export function compileEdges(scope: Scope, node: Item): Edge[] {
  const [edges, next, example] = [get(node, "edges"), get(node, "next"), get(node, "example_message")];
  if (edges && next) {
    scope.report.add("schema/edges-and-next", keyPlace(next));
  }
  if (edges && example) scope.report.add("schema/example-beside-edges", keyPlace(example));
  if (edges || !next) return (edges?.list ?? []).filter(({ map }) => map).map((edge) => compileEdge(scope, edge));

  const edge = { to: nodeName(scope, next), examples: textsOf(example) };
  scope.places.set(edge, next.at);
  scope.nextEdges.add(edge);
  return [edge];
}

function compileEdge(scope: Scope, item: Item): Edge {
  const when = get(item, "when");
  const otherwise = booleanOf(get(item, "otherwise")) === true;
  if (otherwise === (when !== undefined)) {
    scope.report.add(when ? "schema/when-and-otherwise" : "schema/no-condition", item.at);
  }
  const edge = {
    when: when && compileCondition(scope, when),
    to: nodeName(scope, get(item, "to")),
    outcome: compileOutcome(scope, get(item, "outcome")),
    examples: textsOf(get(item, "example_message")),
  };
  scope.places.set(edge, item.at);
  return edge;
}

function compileOutcome(scope: Scope, item: Item | undefined): Facts | undefined {
  if (!item) return undefined;
  const outcome: Record<string, Value> = {};
  for (const [name, written] of entriesOf(item)) {
    const field = namedField(scope, name, keyPlace(written));
    const value = field && readValue(field, written, scope.report);
    if (value !== undefined) outcome[name] = value;
  }
  scope.places.set(outcome, item.at);
  return outcome;
}
