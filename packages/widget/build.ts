import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build, type Plugin, transform } from "esbuild";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const target = ["chrome111", "firefox115", "safari16.4"];

/** Styles travel inside the script, so that one tag is all that a page needs. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true, target });
      return { contents: code, loader: "text" };
    });
  },
};

await build({
  entryPoints: [here("src/main.tsx")],
  outfile: here("../../dist/widget.js"),
  bundle: true,
  minify: true,
  format: "iife",
  target,
  plugins: [stylesAsText],
  banner: { js: "/*! Senda, MIT. Includes Preact, MIT, (c) Jason Miller. */" },
});
