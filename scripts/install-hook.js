import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

/**
 * Points git at .githooks, unless `root` is merely inside another repository or its owner has hooks of their own.
 * @param {string} root
 */
export function installHook(root) {
  if (!existsSync(join(root, ".git")) || !existsSync(join(root, ".githooks"))) return;
  /** @param {string[]} args */
  const git = (...args) => spawnSync("git", args, { cwd: root, encoding: "utf8" }).stdout?.trim();
  const current = git("config", "core.hooksPath");
  if (current === ".githooks") return;
  if (current || existsSync(join(root, ".git/hooks/pre-commit"))) {
    console.error("You have git hooks of your own. To scan commits for secrets, call .githooks/pre-commit from them.");
  } else {
    git("config", "core.hooksPath", ".githooks");
  }
}
