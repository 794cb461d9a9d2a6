import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { buildIfStale, MAIN } from "../../scripts/build.js";
import { ROOT } from "../../scripts/run.js";

/** Each module keeps its own address, by which it finds its prompts, the pool's jobs and the package's root. */
const ownAddress = {
  name: "own-address",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]dist[\\/](packages|services)[\\/].*\.js$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path).href)),
    }));
  },
};

/** Once for a whole run, builds `senda` and joins it with its libraries into a few files, which start in half the time. */
export default async function bundleCommand() {
  buildIfStale();
  // Inside node_modules, so that it finds the packages that are left out.
  mkdirSync(join(ROOT, "node_modules/.cache"), { recursive: true });
  const outdir = mkdtempSync(join(ROOT, "node_modules/.cache/senda-"));
  await build({
    entryPoints: [MAIN],
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    external: [
      "ajv/dist/*",
      "libsql",
      "node-llama-cpp",
      "pg",
      "pino",
      "sharp",
      "tinypool",
      "undici",
      "@aws-sdk/*",
      "@opentelemetry/*",
    ],
    banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
    plugins: [ownAddress],
  });
  process.env.SENDA_TEST_COMMAND = join(outdir, "main.mjs");
  return () => rmSync(outdir, { recursive: true, force: true });
}
