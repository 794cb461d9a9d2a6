import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const conditions = ["source", "node"];
const project = (name: string, include: string[], timeout: number, exclude: string[] = []) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    name,
    setupFiles: ["test/support/clean-up.ts"],
    isolate: name !== "unit",
    unstubEnvs: true,
    include,
    exclude,
    testTimeout: timeout,
    hookTimeout: timeout,
  },
});

/** A model takes every core, so these run apart from the rest, one at a time. */
const REAL_MODELS = ["test/system/{local-*,llama-server}.test.ts"];

/** Installing takes as long as many other files together, so it must not be left to run alone at the end. */
class PackagingFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (moduleId.endsWith("/packaging.test.ts") ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    globalSetup: "test/support/bundle-command.ts",
    maxWorkers: Math.min(availableParallelism(), 6),
    sequence: { sequencer: PackagingFirst },
    projects: [
      project("unit", ["{packages,services,scripts,test}/**/*.test.ts"], 60_000, ["test/{system,default-model}/**"]),
      project("system", ["test/system/**/*.test.ts"], 300_000, REAL_MODELS),
      project("model", REAL_MODELS, 600_000),
      project("default-model", ["test/default-model/*.test.ts"], 1_200_000),
    ],
  },
});
