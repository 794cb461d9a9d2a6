import type { Flow } from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";
import { quote } from "../report.ts";

export function unusedFields(flow: Flow, scope: Scope): void {
  for (const field of flow.fields.values()) {
    if (scope.usedFields.has(field.name)) continue;
    const message = `Nothing asks, tests, sets or shows ${quote(field.name)}.`;
    scope.report.add("unused-field", placeOf(scope, field), message, "Use it or remove it.");
  }
}
