import { describeField, type Flow, PROMPT_BUDGET, tokensOf, vitalFields } from "#engine";
import { placeOf, type Scope } from "../compile/scope.ts";

/** Guard and safety fields are in every prompt, so that no emergency goes unseen for want of room. */
export function promptBudget(flow: Flow, scope: Scope): void {
  let tokens = 0;
  for (const field of vitalFields(flow)) {
    tokens += tokensOf(describeField(flow, field));
    if (tokens <= PROMPT_BUDGET.fields) continue;
    const message = `From this one on, the fields that guards and safety rules read pass the ${PROMPT_BUDGET.fields} tokens that a prompt has for fields.`;
    scope.report.add("too-complex", placeOf(scope, field), message, "Shorten their descriptions, or use fewer.");
    return;
  }
}
