import { existsSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";

/**
 * The folders under packages/ and services/, as `packages/engine`.
 * @param {string} root
 */
export function partsOf(root) {
  return ["packages", "services"].flatMap((group) =>
    entriesOf(root, group)
      .filter((entry) => entry.isDirectory())
      .map((entry) => `${group}/${entry.name}`),
  );
}

/**
 * A part with its own tsconfig.json runs in a browser: it is bundled, not emitted.
 * @param {string} root
 * @param {string} part
 */
export const isBundled = (root, part) => existsSync(join(root, part, "tsconfig.json"));

/**
 * Every file under a folder, relative to the root, with forward slashes.
 * @param {string} root
 * @param {string} folder
 * @returns {string[]}
 */
export function filesOf(root, folder) {
  return entriesOf(root, folder).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    return entry.isDirectory() ? filesOf(root, path) : [path];
  });
}

/**
 * Tests and what only they use. tsconfig.build.json leaves out the same files.
 * @param {string} file
 */
export const isForTests = (file) => /\.test\.tsx?$|\/(fixtures|testing|__snapshots__)\//.test(file);

/**
 * @param {string} root
 * @param {string} folder
 */
function entriesOf(root, folder) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules" && !name.startsWith("."))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
