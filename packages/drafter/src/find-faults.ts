import { check, type Finding, type Sources } from "#flow";
import { runTests } from "#harness";
import { findingForModel } from "./finding-for-model.ts";

/** `senda check` and `senda test`. A warning counts only if the old files did not have it. */
export async function findFaults({ tenant, before, after }: { tenant: string; before: Sources; after: Sources }) {
  const { version, findings } = check(after, tenant);
  const words = ({ rule, message }: Finding) => `${rule} ${message}`;
  const known = new Set(check(before, tenant).findings.map(words));
  const cases = version ? (await runTests(tenant, version, after)).cases : [];
  // The model cannot mend the products, or all FAQs and examples, so their warnings do not hold a draft back.
  // Nor may it decide that a product is safe.
  const isTheModels = ({ file, rule }: Finding) =>
    file.startsWith("flows/") && rule !== "unclassified-product" && rule !== "ignored-example";
  const counts = (finding: Finding) =>
    finding.severity === "error" || (isTheModels(finding) && !known.has(words(finding)));
  return {
    findings: [
      ...findings.filter(counts).map((finding) => findingForModel(finding, after)),
      ...cases.flatMap(({ passed, name, failure }) => (passed ? [] : `The test "${name}" fails: ${failure}`)),
    ],
    tests: cases.length,
  };
}
