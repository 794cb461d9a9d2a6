import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const TSC = "node_modules/typescript/bin/tsc";

/**
 * Runs a program at the project's root and ends this process if it fails.
 * Its output goes to stderr, since stdout belongs to `senda serve` and `npm pack`.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error(`This step failed: ${[program, ...args].join(" ")}${error ? `\n${error.message}` : ""}`);
  process.exit(status ?? 1);
}
