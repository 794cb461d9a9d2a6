import { type Flow, fieldsOf, fillers } from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";
import { quote } from "../report.ts";

/** Guards, safety rules and `depends_on` act on what the customer said, so the flow may not conclude it for them. */
export function badOutcomes(flow: Flow, scope: Scope): void {
  const readers = new Map<string, string>();
  const note = (fields: readonly string[], reader: string) => {
    for (const field of fields) readers.set(field, reader);
  };
  for (const field of flow.fields.values()) note(field.dependsOn, `${quote(field.name)} depends on it`);
  for (const [field, node] of fillers(flow)) note([field], `${quote(node.id)} fills it`);
  for (const rule of flow.safety)
    note(fieldsOf(rule.onlyIf), `the safety rule on line ${placeOf(scope, rule).line} reads it`);
  for (const guard of flow.guards)
    note(fieldsOf(guard.when), `the guard on line ${placeOf(scope, guard).line} reads it`);

  for (const { outcome } of [...flow.nodes.values()].flatMap(({ edges }) => edges)) {
    if (!outcome) continue;
    for (const field of Object.keys(outcome).filter((name) => readers.has(name))) {
      const message = `An outcome cannot set ${quote(field)}, because ${readers.get(field)}.`;
      scope.report.add("bad-outcome", placeOf(scope, outcome), message, "Ask the customer, or set another field.");
    }
  }
}
