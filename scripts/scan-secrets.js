// Scans the git repository that it is run in: what would be committed with --staged, else all that is not ignored.
import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "@secretlint/node";
import { ROOT } from "./run.js";

const staged = process.argv.includes("--staged");
/** @param {string[]} args */
const git = (...args) => execFileSync("git", args, { maxBuffer: 2 ** 30 });
/** @param {string[]} args */
const list = (...args) =>
  String(git(...args, "-z"))
    .split("\0")
    .filter(Boolean);

const files = staged
  ? list("diff", "--cached", "--name-only", "--diff-filter=d", "--ignore-submodules")
  : list("ls-files", "--cached", "--others", "--exclude-standard").filter((file) =>
      statSync(file, { throwIfNoEntry: false })?.isFile(),
    );

// The library keeps a timing mark for each rule and file, and searches them all at each new one.
Object.assign(performance, { mark() {} });

const engine = await createEngine({
  cwd: ROOT,
  configFilePath: join(ROOT, ".secretlintrc.json"),
  formatter: "stylish",
  color: false,
  maskSecrets: true,
});

let found = 0;
for (const filePath of files) {
  const bytes = staged ? git("cat-file", "blob", `:0:${filePath}`) : readFileSync(filePath);
  // Without its zero bytes, a key in a file saved as UTF-16 reads like any other.
  const { ok, output } = await engine.executeOnContent({ content: String(bytes).replaceAll("\0", ""), filePath });
  if (ok) continue;
  found += 1;
  console.error(output);
}

if (found > 0) {
  console.error(
    "Keep secrets in .env, which git ignores. Mark a made-up one with a `secretlint-disable-line` comment.",
  );
  process.exitCode = 1;
} else if (!staged) {
  console.log(`Secret scan: ${files.length} files read, no secret.`);
}
