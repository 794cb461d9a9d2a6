// What the npm scripts run. Plain JavaScript with no dependency, because it is what installs them.
import { pathToFileURL } from "node:url";
import { build, buildIfStale, MAIN } from "./build.js";
import { installIfStale } from "./install.js";
import { installHook } from "./install-hook.js";
import { isBundled, partsOf } from "./parts.js";
import { ROOT, run, TSC } from "./run.js";

const [task, ...args] = process.argv.slice(2);

switch (task) {
  case "build":
    installIfStale();
    build();
    break;
  case "set-up":
    installIfStale();
    buildIfStale();
    break;
  case "start":
    installIfStale();
    buildIfStale();
    // In this process, so that a signal sent to npm reaches the server.
    process.argv = [process.execPath, MAIN, "serve", ...args];
    await import(pathToFileURL(MAIN).href);
    break;
  case "prepare":
    installHook(ROOT);
    buildIfStale();
    break;
  case "typecheck":
    for (const project of [".", "scripts", ...partsOf(ROOT).filter((part) => isBundled(ROOT, part))]) {
      run(process.execPath, [TSC, "--project", project, "--noEmit"]);
    }
    break;
  default:
    throw new Error(`There is no task "${task}".`);
}
