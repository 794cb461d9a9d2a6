import { askedAt, type Flow, type FlowNode, fieldsIn, type IdentifyNode, isIdentify, tasksByField } from "#engine";
import { type Words, words } from "#findings";
import type { Facts } from "#protocol";
import { lineOf, placeOf, type Scope } from "../compile/scope.ts";

type Setter = Facts | IdentifyNode;

/** Guards, safety rules and `depends_on` act on what the customer said, so the flow may not conclude it for them. */
export function badOutcomes(flow: Flow, scope: Scope): void {
  const readers = new Map<string, (setter: Setter) => Words>();
  const note = (fields: readonly string[], reader: (setter: Setter) => Words) => {
    for (const field of fields) readers.set(field, reader);
  };
  for (const field of flow.fields.values())
    note(field.dependsOn, () => words("part/depends-on-it", { field: field.name }));
  for (const [field, node] of tasksByField(flow)) note([field], () => words("part/fills-it", { node: node.id }));
  for (const rule of flow.safety)
    note(fieldsIn(rule.onlyIf), (setter) => words("part/safety-reads-it", { line: lineOf(scope, rule, setter) }));
  for (const guard of flow.guards)
    note(fieldsIn(guard.when), (setter) => words("part/guard-reads-it", { line: lineOf(scope, guard, setter) }));

  for (const { outcome } of [...flow.nodes.values()].flatMap(({ edges }) => edges)) {
    if (!outcome) continue;
    for (const field of Object.keys(outcome)) {
      const reader = readers.get(field)?.(outcome);
      if (reader) scope.report.add("bad-outcome/field", placeOf(scope, outcome), { field, reader });
    }
  }
  for (const node of [...flow.nodes.values()].filter(isIdentify)) {
    const field = node.identifies;
    // Compiling has reported one that a task fills.
    if (tasksByField(flow).has(field)) continue;
    const asker = questionAfter(flow, node);
    const reader = readers.get(field)?.(node) ?? (asker && words("part/asks-it-later", { node: asker.id }));
    if (reader) scope.report.add("bad-outcome/identified", placeOf(scope, node), { field, reader });
  }
}

/** The table's result stands over any answer to such a question, even when it is `unsure`. A way back forgets it first. */
function questionAfter({ nodes }: Flow, table: IdentifyNode): FlowNode | undefined {
  const ids = new Set([table.id]);
  for (const id of ids) for (const { to } of nodes.get(id)?.edges ?? []) ids.add(to);
  return [...ids].map((id) => nodes.get(id)).find((node) => askedAt(node) === table.identifies);
}
