import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Format, type Plugin, transform } from "esbuild";
import { minify } from "terser";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const target = ["chrome111", "firefox115", "safari16.4"];

/** Styles travel inside the script, so that one tag is all that a page needs. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true, target });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

/** The widget takes a few functions from `#text`. A pattern that another of its files builds on loading must not come too. */
const onlyUsedText: Plugin = {
  name: "only-used-text",
  setup({ onResolve }) {
    onResolve({ filter: /^\.\// }, ({ path, importer, resolveDir }) =>
      importer === here("../text/src/index.ts") ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    );
  },
};

/** The widget as one script, which is all that a page loads until the microphone is pressed. */
export const bundle = () => minified("src/main.ts", "iife");

/** The module that the widget imports when the microphone is pressed. */
export const bundleRecorder = () => minified("src/recorder/main.tsx", "esm");

/** The module with which the console previews a shop's look. */
export const bundlePreview = () => minified("src/preview.tsx", "esm");

/** It is ASCII, so it reads the same on a page in any encoding. */
async function minified(entry: string, format: Format): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    write: false,
    bundle: true,
    minify: true,
    format,
    conditions: ["source", "module"],
    target,
    plugins: [stylesAsText, onlyUsedText],
    tsconfigRaw: {},
    jsxFactory: "h",
    jsxFragment: "Fragment",
    inject: [here("src/jsx.ts")],
  });
  const { code = "" } = await minify(outputFiles[0]?.text ?? "", {
    ecma: 2020,
    compress: { passes: 3, pure_getters: true, lhs_constants: false },
    format: { ascii_only: true, preamble: "/*! Senda and Preact, MIT; idb-keyval, Apache-2.0 */" },
  });
  return code;
}
