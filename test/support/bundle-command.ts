import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));

/** Each module keeps its own address, by which it finds its prompts and the package's root. */
const ownAddress = {
  name: "own-address",
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path).href)),
      loader: "ts",
    }));
  },
};

/** Once for a whole run, joins `senda` and its libraries into a few files, which start in half the time. */
export default async function bundleCommand() {
  // Inside node_modules, so that it finds the packages that are left out.
  mkdirSync(join(CHECKOUT, "node_modules/.cache"), { recursive: true });
  const outdir = mkdtempSync(join(CHECKOUT, "node_modules/.cache/senda-"));
  await build({
    entryPoints: [join(CHECKOUT, "packages/cli/src/main.ts")],
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    conditions: ["source"],
    external: [
      "ajv/dist/*",
      "libsql",
      "node-llama-cpp",
      "pg",
      "pino",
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
