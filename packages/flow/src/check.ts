import type { Flow } from "#engine";
import type { ChannelName } from "#protocol";
import { Budget } from "./budget.ts";
import { exportHeader } from "./catalogue/csv-rows.ts";
import { badOutcomes } from "./checks/bad-outcomes.ts";
import { cutLabels } from "./checks/cut-labels.ts";
import { dottedThousands, sameLabels } from "./checks/doubtful-texts.ts";
import { forgottenAtOnce } from "./checks/forgotten-at-once.ts";
import { missingExamples } from "./checks/missing-examples.ts";
import { missingFallbacks } from "./checks/missing-fallbacks.ts";
import { missingTranslations } from "./checks/missing-translations.ts";
import { promptBudget } from "./checks/prompt-budget.ts";
import { proofs, unfoundedConclusions } from "./checks/proofs.ts";
import { recommendations } from "./checks/recommendations.ts";
import { signTables } from "./checks/sign-tables.ts";
import { unboundedInputs } from "./checks/unbounded-inputs.ts";
import { unusedFields } from "./checks/unused-fields.ts";
import { type CompileResult, compilePartial, resultOf } from "./compile/compile.ts";
import type { Scope } from "./compile/scope.ts";
import { reportGarbled } from "./files/decode.ts";
import type { Skipped } from "./files/read-attached.ts";
import { hasErrors, topOf } from "./findings/finding.ts";
import { Reporter } from "./findings/report.ts";
import { checkGoldens } from "./golden/read-goldens.ts";
import { isIncludable, normalize, type Sources, sourcePath } from "./sources.ts";

type Check = (flow: Flow, scope: Scope) => void;

/** Checks that also work on a flow with errors. */
const ON_ANY_FLOW: readonly Check[] = [
  missingExamples,
  badOutcomes,
  unboundedInputs,
  missingTranslations,
  sameLabels,
  dottedThousands,
];

/** Checks that need every name to be defined, and a graph with no cycle. */
const ON_A_SOUND_FLOW: readonly Check[] = [
  proofs,
  recommendations,
  signTables,
  forgottenAtOnce,
  promptBudget,
  unusedFields,
  missingFallbacks,
  unfoundedConclusions,
];

/** `compile`, then the checks that a version must pass to be published. */
export function check(
  sources: Sources,
  tenant = "shop",
  skipped?: Skipped,
  channels: readonly ChannelName[] = [],
): CompileResult {
  // Read as a table of the shop's own, an export would sell hidden products, or give a finding for every row.
  const format = exportHeader(normalize(sources["products.csv"] ?? ""))?.format.name;
  if (format) {
    const report = new Reporter();
    report.add("schema/export-as-products", topOf(sourcePath("products.csv", tenant)), { format });
    return resultOf(null, report.findings);
  }
  const { partial, scope } = compilePartial(sources, tenant, new Budget(), skipped);
  const checks = hasErrors(scope.report.findings) ? ON_ANY_FLOW : [...ON_ANY_FLOW, ...ON_A_SOUND_FLOW];
  for (const run of checks) run(partial.flow, scope);
  for (const channel of channels) cutLabels(partial.flow, scope, channel);
  for (const name of Object.keys(sources).filter((each) => isIncludable(each) && scope.files?.has(each) === false))
    scope.report.add("ignored-file/not-included", topOf(sourcePath(name, tenant)), { name });
  for (const [name, text] of Object.entries(sources)) reportGarbled(sourcePath(name, tenant), text, scope.report);
  checkGoldens(partial, scope);
  return resultOf(partial, scope.report.findings);
}
