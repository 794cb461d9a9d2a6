import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const conditions = ["source", "node"];
const project = (name: string, include: string[], timeout: number, exclude: string[] = []) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    name,
    setupFiles: ["test/support/clean-up.ts"],
    // Loading the source again for each file would take as long as the tests.
    isolate: false,
    unstubEnvs: true,
    include,
    exclude,
    testTimeout: timeout,
    hookTimeout: timeout,
  },
});

/** A model takes every core, so these run apart from the rest, one at a time. */
const REAL_MODELS = ["test/system/{local-*,llama-server}.test.ts"];

/** Whole journeys of authors and of deployment. */
const LONG = [
  "test/system/console-{analytics,catalogue,draft,editor,learning}.test.ts",
  "test/system/{bundle,draft-command,faults-deploying,git-install,owner-journey,staff-manual,whatsapp-servers}.test.ts",
];

/** Each of these takes as long as many other files together, so none must be left to run alone at the end. */
const LONGEST = ["staff-manual", "git-install", "whatsapp-jardin", "packaging", "stores"];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => (LONGEST.includes(basename(moduleId, ".test.ts")) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    globalSetup: "test/support/bundle-command.ts",
    // One more than the cores, since many tests spend their time waiting for a server.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    sequence: { sequencer: LongestFirst },
    projects: [
      project("unit", ["{packages,services,scripts,test}/**/*.test.ts"], 60_000, [
        "test/{system,default-model,other-browsers}/**",
      ]),
      project("system", ["test/system/**/*.test.ts"], 300_000, [...REAL_MODELS, ...LONG]),
      project("long", [...LONG, "test/whatsapp-jardin.test.ts"], 900_000),
      project("model", REAL_MODELS, 600_000),
      project("other-browsers", ["test/other-browsers/**/*.test.ts"], 120_000),
      project("default-model", ["test/default-model/**/*.test.ts"], 1_200_000),
    ],
  },
});
