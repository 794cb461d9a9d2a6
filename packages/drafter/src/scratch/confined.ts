import { fork } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * Runs a module with none of our environment, under Node's permission model: it may write only in `folder`.
 * It sends "begun" once loaded, then its result, and has `limitMs` for each.
 */
export function confined<Result>(module: URL, args: string[], folder: string, limitMs: number): Promise<Result> {
  const child = fork(module, args, {
    cwd: folder,
    env: { TMPDIR: tmpdir(), TEMP: tmpdir() },
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    execArgv: [
      process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission",
      "--no-warnings",
      "--allow-fs-read=*",
      `--allow-fs-write=${folder}`,
      // The test harness imports the store, and with it SQLite's addon. It opens no database.
      "--allow-addons",
      ...(module.pathname.endsWith(".ts") ? sourceFlags() : []),
    ],
  });
  let complaint = "";
  child.stderr?.on("data", (chunk) => (complaint = `${complaint}${chunk}`.slice(-500)));
  let timer: NodeJS.Timeout;
  return new Promise<Result>((resolve, reject) => {
    const stop = (why: string) => reject(new Error(`The check ${why}`.trim()));
    timer = setTimeout(() => stop(`did not end within ${limitMs / 1000} seconds.`), limitMs);
    child.on("message", (message) => (message === "begun" ? timer.refresh() : resolve(message as Result)));
    child.on("error", reject).once("close", (code, signal) => stop(`stopped (${signal ?? code}). ${complaint}`));
  }).finally(() => {
    clearTimeout(timer);
    child.kill("SIGKILL");
  });
}

/** Run from source, tsx needs a thread, its compiler's process and its cache. The built package needs none. */
function sourceFlags(): string[] {
  const cache = join(tmpdir(), `tsx-${process.geteuid?.() ?? userInfo().username}`);
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;
  // Node allows all that is in a folder only if the folder exists.
  mkdirSync(cache, { recursive: true });
  return [
    "--import",
    tsx,
    "--conditions=source",
    "--allow-worker",
    "--allow-child-process",
    `--allow-fs-write=${cache}`,
  ];
}
