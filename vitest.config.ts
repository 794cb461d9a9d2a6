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

export default defineConfig({
  test: {
    projects: [
      project("unit", ["{packages,services,scripts,test}/**/*.test.ts"], 60_000, ["test/system/**"]),
      project("system", ["test/system/**/*.test.ts"], 300_000),
    ],
  },
});
