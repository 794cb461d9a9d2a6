import type { Version } from "#engine";
import { type Finding, isError, readGoldens, type Sources } from "#flow";
import type { Model } from "#model";
import type { Exploration } from "#protocol";
import { runExplorerTests } from "./explorer/explorer-tests.ts";
import { type Generated, runGeneratedTests } from "./generated/generated-tests.ts";
import { offSaleExcuser } from "./golden/off-sale.ts";
import { runGolden } from "./golden/run-golden.ts";
import { Rehearsal } from "./rehearsal.ts";
import type { TestResult } from "./test-result.ts";

export interface TestRun extends Generated {
  readonly tenant: string;
  readonly passed: boolean;
  /** Null, like `model`, when errors kept the tests from running. */
  readonly flow_version: string | null;
  /** `scripted`, or the id of the live model. */
  readonly model: string | null;
  readonly exploration: Exploration | null;
  readonly findings: readonly Finding[];
}

interface Options {
  /** Reads the typed messages. Without it, a scripted model does. */
  readonly model?: Model;
  readonly effort?: number;
  readonly onCase?: (result: TestResult) => void;
}

/** The generated tests, the golden conversations and the explorer, on a version that passed `check`. */
export async function runTests(
  tenant: string,
  version: Version,
  sources: Sources,
  { model, effort, onCase }: Options = {},
): Promise<TestRun> {
  const { goldens, findings } = readGoldens(version, sources, tenant);
  if (findings.some(isError)) return untestedRun(tenant, findings);

  const rehearsal = new Rehearsal(tenant, version, { model });
  const { paths, edges, notes, cases } = await runGeneratedTests(rehearsal, onCase);
  const record = (result: TestResult) => {
    cases.push(result);
    onCase?.(result);
  };
  const isExcused = offSaleExcuser(tenant, version, sources, model);
  for (const golden of goldens) {
    const result = await runGolden(golden, rehearsal);
    if (result.passed || !(await isExcused(golden))) record(result);
    else {
      record({ ...result, passed: true, failure: undefined, fault: undefined });
      notes.push(`"${golden.name}" expects a product that is off sale, and was run as if it were on sale.`);
    }
  }
  const { exploration, results } = await runExplorerTests(tenant, version, effort);
  results.forEach(record);
  return {
    tenant,
    passed: cases.every(({ passed }) => passed),
    flow_version: version.id,
    model: model?.id ?? "scripted",
    paths,
    edges,
    exploration,
    notes,
    findings: [],
    cases,
  };
}

export function untestedRun(tenant: string, findings: readonly Finding[]): TestRun {
  return {
    tenant,
    passed: false,
    flow_version: null,
    model: null,
    paths: { total: 0, passed: 0, exhaustive: false },
    edges: { total: 0, covered: 0, uncovered: [] },
    exploration: null,
    notes: [],
    findings: findings.filter(isError),
    cases: [],
  };
}
