import { check, type Finding, isSourceName, SOURCE_NAMES, type Sources } from "#flow";
import { runTests, type TestRun } from "./run-tests.ts";

export interface Examined {
  readonly findings: readonly Finding[];
  /** Null when the findings hold an error. */
  readonly tests: TestRun | null;
}

/** `senda check`, then `senda test` with the scripted model. */
export async function examine({ tenant, sources }: { tenant: string; sources: Sources }): Promise<Examined> {
  const strays = Object.keys(sources).filter((name) => !isSourceName(name));
  if (strays.length > 0) return { findings: strays.map(strayFinding), tests: null };
  const { version, findings } = check(sources, tenant);
  return { findings, tests: version && (await runTests(tenant, version, sources)) };
}

const strayFinding = (file: string): Finding => ({
  rule: "schema",
  severity: "error",
  file,
  line: 1,
  column: 1,
  message: "A version cannot hold a file with this name.",
  hint: `It takes ${SOURCE_NAMES}.`,
});
