import type { Reporter, TestModule } from "vitest/node";

/** Fails a run in which any test did not run, since a skipped test looks like a pass. */
export default class NoSkips implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    for (const module of modules) {
      for (const test of module.children.allTests("skipped")) {
        console.error(`Skipped, which CI does not allow: ${module.relativeModuleId} > ${test.fullName}`);
        process.exitCode = 1;
      }
    }
  }
}
