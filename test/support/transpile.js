// Joins the command's sources into the folder given, in a fraction of the time that loading them through tsx takes.
import { readFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Each module keeps its own address, by which it finds its prompts and the package's root. */
const ownAddress = {
  name: "own-address",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.#/]/ }, ({ kind }) => (kind === "entry-point" ? undefined : { external: true }));
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path).href)),
      loader: "ts",
    }));
  },
};

await build({
  entryPoints: [fileURLToPath(new URL("../../packages/cli/src/main.ts", import.meta.url))],
  outdir: process.argv[2],
  outExtension: { ".js": ".mjs" },
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  conditions: ["source"],
  plugins: [ownAddress],
});
