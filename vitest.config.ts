import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const conditions = ["source", "node"];
const project = (name: string, include: string[], timeout: number, exclude: string[] = []) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    name,
    setupFiles: ["test/support/clean-up.ts"],
    include,
    exclude,
    testTimeout: timeout,
    hookTimeout: timeout,
  },
});

/** A model takes every core, so these run apart from the rest, one at a time. */
const REAL_MODELS = ["test/system/{local-*,llama-server}.test.ts"];

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 6),
    projects: [
      project("unit", ["{packages,services,scripts,test}/**/*.test.ts"], 60_000, ["test/system/**"]),
      project("system", ["test/system/**/*.test.ts"], 300_000, REAL_MODELS),
      project("model", REAL_MODELS, 600_000),
    ],
  },
});
