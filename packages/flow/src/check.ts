import type { Flow } from "#engine";
import { compileDraft, type Result, resultOf } from "./compile/compile.ts";
import type { Scope } from "./compile/scope.ts";
import { hasErrors } from "./findings/finding.ts";
import { checkGoldens } from "./golden/read-goldens.ts";
import { badOutcomes } from "./rules/bad-outcomes.ts";
import { missingExamples } from "./rules/missing-examples.ts";
import { missingTranslations } from "./rules/missing-translations.ts";
import { promptBudget } from "./rules/prompt-budget.ts";
import { proofs } from "./rules/proofs.ts";
import { unusedFields } from "./rules/unused-fields.ts";
import type { Sources } from "./sources.ts";

type PublishRule = (flow: Flow, scope: Scope) => void;

/** These make sense of a flow with parts missing. */
const ON_ANY_FLOW: readonly PublishRule[] = [missingExamples, badOutcomes, missingTranslations];

/** These may trust that every name is defined and that the graph has no cycle. */
const ON_A_SOUND_FLOW: readonly PublishRule[] = [proofs, promptBudget, unusedFields];

/** `compile`, then the rules that a version must pass to be published. */
export function check(sources: Sources, tenant = "shop"): Result {
  const { draft, scope } = compileDraft(sources, tenant);
  const rules = hasErrors(scope.report.findings) ? ON_ANY_FLOW : [...ON_ANY_FLOW, ...ON_A_SOUND_FLOW];
  for (const rule of rules) rule(draft.flow, scope);
  checkGoldens(draft, scope, sources, tenant);
  return resultOf(draft, scope.report.findings);
}
