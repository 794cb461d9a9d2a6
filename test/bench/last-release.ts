import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT, scratchFolder } from "../support/serve.ts";

const LAST_RELEASE = "893be21";

/** Builds the last release from this clone's history, on today's dependencies. */
export function buildRelease(): string {
  const folder = scratchFolder();
  const archive = execFileSync("git", ["archive", LAST_RELEASE], { cwd: CHECKOUT, maxBuffer: 2 ** 28 });
  execFileSync("tar", ["-x", "-C", folder], { input: archive });
  symlinkSync(join(CHECKOUT, "node_modules"), join(folder, "node_modules"));
  execFileSync(process.execPath, ["-e", 'import("./scripts/build.js").then(({ build }) => build())'], { cwd: folder });
  return folder;
}
